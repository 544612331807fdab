package org.apache.spark.api.java.function;

import dev.spindle.core.function.Mapper;
import java.util.Iterator;

/** Turns a record into any number of doubles. */
@FunctionalInterface
public interface DoubleFlatMapFunction<T> extends Mapper<T, Iterator<Double>> {
  @Override
  Iterator<Double> call(T record) throws Exception;
}
