package org.apache.spark.api.java.function;

import dev.spindle.core.function.Mapper;
import java.util.Iterator;

/** Turns a record into any number of records. */
@FunctionalInterface
public interface FlatMapFunction<T, R> extends Mapper<T, Iterator<R>> {
  @Override
  Iterator<R> call(T record) throws Exception;
}
