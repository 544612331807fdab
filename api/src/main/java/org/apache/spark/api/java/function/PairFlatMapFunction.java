package org.apache.spark.api.java.function;

import dev.spindle.core.function.Mapper;
import java.util.Iterator;
import scala.Tuple2;

/** Turns a record into any number of pairs. */
@FunctionalInterface
public interface PairFlatMapFunction<T, K, V> extends Mapper<T, Iterator<Tuple2<K, V>>> {
  @Override
  Iterator<Tuple2<K, V>> call(T record) throws Exception;
}
