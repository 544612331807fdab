package org.apache.spark.api.java.function;

import java.io.Serializable;

/** Merges two records into one. */
@FunctionalInterface
public interface ReduceFunction<T> extends Serializable {
  T call(T first, T second) throws Exception;
}
