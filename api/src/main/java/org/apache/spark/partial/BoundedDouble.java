package org.apache.spark.partial;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An estimate, with bounds that hold the true value with some confidence. */
public class BoundedDouble {
  private final double mean;
  private final double confidence;
  private final double low;
  private final double high;

  public BoundedDouble(double mean, double confidence, double low, double high) {
    this.mean = mean;
    this.confidence = confidence;
    this.low = low;
    this.high = high;
  }

  public double mean() {
    return mean;
  }

  public double confidence() {
    return confidence;
  }

  public double low() {
    return low;
  }

  public double high() {
    return high;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BoundedDouble that && numbers().equals(that.numbers());
  }

  @Override
  public int hashCode() {
    return numbers().hashCode();
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "[%.3f, %.3f]", low, high);
  }

  private List<Double> numbers() {
    return List.of(mean, confidence, low, high);
  }
}
