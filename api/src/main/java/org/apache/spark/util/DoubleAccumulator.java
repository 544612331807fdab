package org.apache.spark.util;

/** Sums and counts doubles. Thread-safe. */
public class DoubleAccumulator extends AccumulatorV2<Double, Double> {
  private double sum;
  private long count;

  public DoubleAccumulator() {}

  @Override
  public synchronized boolean isZero() {
    return sum == 0 && count == 0;
  }

  @Override
  public DoubleAccumulator copy() {
    DoubleAccumulator copy = new DoubleAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public synchronized void reset() {
    sum = 0;
    count = 0;
  }

  @Override
  public void add(Double value) {
    add(value.doubleValue());
  }

  public synchronized void add(double value) {
    sum += value;
    count++;
  }

  public synchronized long count() {
    return count;
  }

  public synchronized double sum() {
    return sum;
  }

  public synchronized double avg() {
    return sum / count;
  }

  @Override
  public void merge(AccumulatorV2<Double, Double> other) {
    DoubleAccumulator that = sameKind(DoubleAccumulator.class, other);
    addAll(that.sum(), that.count());
  }

  public synchronized void setValue(double value) {
    sum = value;
  }

  @Override
  public Double value() {
    return sum();
  }

  private synchronized void addAll(double otherSum, long otherCount) {
    sum += otherSum;
    count += otherCount;
  }
}
