package org.apache.spark.util;

import java.io.Serializable;
import java.util.Locale;

/**
 * The count, mean, variance and extremes of some doubles, kept in a way that does not lose
 * precision as they grow.
 */
public class StatCounter implements Serializable {
  private long count;
  private double mean;
  private double squaredDeviations;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;

  public StatCounter() {}

  /** Adds a value, and returns this counter. */
  public StatCounter merge(double value) {
    double deviation = value - mean;
    count++;
    mean += deviation / count;
    squaredDeviations += deviation * (value - mean);
    min = Math.min(min, value);
    max = Math.max(max, value);
    return this;
  }

  /** Adds another's values, and returns this counter. */
  public StatCounter merge(StatCounter other) {
    if (other.count == 0) {
      return this;
    }
    double difference = other.mean - mean;
    double otherShare = (double) other.count / (count + other.count);
    squaredDeviations +=
        other.squaredDeviations + (count == 0 ? 0 : difference * difference * count * otherShare);
    mean += difference * otherShare;
    count += other.count;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    return this;
  }

  public StatCounter copy() {
    return new StatCounter().merge(this);
  }

  public long count() {
    return count;
  }

  public double mean() {
    return mean;
  }

  public double sum() {
    return mean * count;
  }

  public double min() {
    return min;
  }

  public double max() {
    return max;
  }

  public double variance() {
    return popVariance();
  }

  public double popVariance() {
    return count == 0 ? Double.NaN : squaredDeviations / count;
  }

  public double sampleVariance() {
    return count <= 1 ? Double.NaN : squaredDeviations / (count - 1);
  }

  public double stdev() {
    return popStdev();
  }

  public double popStdev() {
    return Math.sqrt(popVariance());
  }

  public double sampleStdev() {
    return Math.sqrt(sampleVariance());
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)",
        count,
        mean,
        stdev(),
        max,
        min);
  }
}
