package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;

/** Turns the records of a partition into others. */
@FunctionalInterface
public interface MapPartitionsFunction<T, U> extends Serializable {
  Iterator<U> call(Iterator<T> records) throws Exception;
}
