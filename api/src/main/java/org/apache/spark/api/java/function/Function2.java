package org.apache.spark.api.java.function;

import dev.spindle.core.function.Merger;

/** A function of two values. */
@FunctionalInterface
public interface Function2<T1, T2, R> extends Merger<T1, T2, R> {
  @Override
  R call(T1 first, T2 second) throws Exception;
}
