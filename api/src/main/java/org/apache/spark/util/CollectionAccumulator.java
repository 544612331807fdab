package org.apache.spark.util;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Gathers values in a list. Thread-safe. */
public class CollectionAccumulator<T> extends AccumulatorV2<T, List<T>> {
  private final List<T> values = new ArrayList<>();

  public CollectionAccumulator() {}

  @Override
  public synchronized boolean isZero() {
    return values.isEmpty();
  }

  @Override
  public CollectionAccumulator<T> copyAndReset() {
    return new CollectionAccumulator<>();
  }

  @Override
  public CollectionAccumulator<T> copy() {
    CollectionAccumulator<T> copy = new CollectionAccumulator<>();
    copy.merge(this);
    return copy;
  }

  @Override
  public synchronized void reset() {
    values.clear();
  }

  @Override
  public synchronized void add(T value) {
    values.add(value);
  }

  @Override
  public void merge(AccumulatorV2<T, List<T>> other) {
    List<T> added = other.value();
    synchronized (this) {
      values.addAll(added);
    }
  }

  /** Returns a copy, which cannot be changed. */
  @Override
  public synchronized List<T> value() {
    return Collections.unmodifiableList(new ArrayList<>(values));
  }

  public synchronized void setValue(List<T> newValues) {
    values.clear();
    values.addAll(newValues);
  }
}
