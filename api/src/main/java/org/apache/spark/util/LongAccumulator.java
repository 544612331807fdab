package org.apache.spark.util;

/** Sums and counts longs. Thread-safe. */
public class LongAccumulator extends AccumulatorV2<Long, Long> {
  private long sum;
  private long count;

  public LongAccumulator() {}

  @Override
  public synchronized boolean isZero() {
    return sum == 0 && count == 0;
  }

  @Override
  public LongAccumulator copy() {
    LongAccumulator copy = new LongAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public synchronized void reset() {
    sum = 0;
    count = 0;
  }

  @Override
  public void add(Long value) {
    add(value.longValue());
  }

  public synchronized void add(long value) {
    sum += value;
    count++;
  }

  public synchronized long count() {
    return count;
  }

  public synchronized long sum() {
    return sum;
  }

  public synchronized double avg() {
    return (double) sum / count;
  }

  @Override
  public void merge(AccumulatorV2<Long, Long> other) {
    LongAccumulator that = sameKind(LongAccumulator.class, other);
    addAll(that.sum(), that.count());
  }

  public synchronized void setValue(long value) {
    sum = value;
  }

  @Override
  public Long value() {
    return sum();
  }

  private synchronized void addAll(long otherSum, long otherCount) {
    sum += otherSum;
    count += otherCount;
  }
}
