package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;

/** Turns a key and its values into one record. */
@FunctionalInterface
public interface MapGroupsFunction<K, V, R> extends Serializable {
  R call(K key, Iterator<V> values) throws Exception;
}
