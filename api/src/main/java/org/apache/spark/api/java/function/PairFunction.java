package org.apache.spark.api.java.function;

import dev.spindle.core.function.Mapper;
import scala.Tuple2;

/** Turns a record into a key and a value. */
@FunctionalInterface
public interface PairFunction<T, K, V> extends Mapper<T, Tuple2<K, V>> {
  @Override
  Tuple2<K, V> call(T record) throws Exception;
}
