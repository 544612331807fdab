package org.apache.spark.api.java.function;

import java.io.Serializable;

/** Decides whether a record is kept. */
@FunctionalInterface
public interface FilterFunction<T> extends Serializable {
  boolean call(T record) throws Exception;
}
