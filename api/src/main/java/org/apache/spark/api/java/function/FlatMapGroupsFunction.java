package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;

/** Turns a key and its values into any number of records. */
@FunctionalInterface
public interface FlatMapGroupsFunction<K, V, R> extends Serializable {
  Iterator<R> call(K key, Iterator<V> values) throws Exception;
}
