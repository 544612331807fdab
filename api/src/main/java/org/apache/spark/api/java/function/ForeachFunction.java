package org.apache.spark.api.java.function;

import java.io.Serializable;

/** Acts on a record. */
@FunctionalInterface
public interface ForeachFunction<T> extends Serializable {
  void call(T record) throws Exception;
}
