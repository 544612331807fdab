package org.apache.spark.api.java.function;

import dev.spindle.core.function.Mapper;

/** A function of one value. */
@FunctionalInterface
public interface Function<T1, R> extends Mapper<T1, R> {
  @Override
  R call(T1 value) throws Exception;
}
