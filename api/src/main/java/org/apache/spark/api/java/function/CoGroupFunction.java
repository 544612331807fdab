package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;

/** Turns a key and its values from two inputs into any number of records. */
@FunctionalInterface
public interface CoGroupFunction<K, V1, V2, R> extends Serializable {
  Iterator<R> call(K key, Iterator<V1> left, Iterator<V2> right) throws Exception;
}
