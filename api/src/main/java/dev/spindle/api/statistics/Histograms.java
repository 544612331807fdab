package dev.spindle.api.statistics;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;

/**
 * Counts of values in buckets. A bucket includes its lower bound, and the last also its upper.
 * Values outside all, and NaN, are left out.
 */
public final class Histograms {
  private static final int NO_BUCKET = -1;

  private Histograms() {}

  /**
   * Returns the bounds and the counts of equally wide buckets from the least value to the greatest.
   */
  public static Tuple2<double[], long[]> even(Driver driver, RDD<Double> rdd, int bucketCount) {
    if (bucketCount < 1) {
      throw new IllegalArgumentException(
          "A histogram needs 1 bucket or more, but is given " + bucketCount + ".");
    }
    StatCounter summary = Statistics.summarize(driver, rdd);
    double min = summary.min();
    double max = summary.max();
    if (!Double.isFinite(min) || !Double.isFinite(max)) {
      throw new UnsupportedOperationException(
          "The buckets of a histogram cannot be chosen for an RDD that is empty or holds NaN or an infinity. Give the bounds instead.");
    }
    int count = min == max ? 1 : bucketCount;
    double[] bounds = new double[count + 1];
    Arrays.setAll(bounds, bound -> bound == count ? max : min + bound * (max - min) / count);
    return new Tuple2<>(bounds, count(driver, rdd, bounds, true));
  }

  /** With {@code equallyWide} a value's bucket is found by division rather than by search. */
  public static long[] count(Driver driver, RDD<Double> rdd, double[] bounds, boolean equallyWide) {
    if (bounds.length < 2
        || !IntStream.range(1, bounds.length)
            .allMatch(bound -> bounds[bound - 1] <= bounds[bound])) {
      throw new IllegalArgumentException(
          "A histogram needs two or more bounds in ascending order, but is given "
              + Arrays.toString(bounds)
              + ".");
    }
    long[] totals = new long[bounds.length - 1];
    List<long[]> partials =
        driver.runJob(
            rdd,
            (records, task) ->
                records.fold(
                    new long[bounds.length - 1],
                    (counts, value) -> {
                      int bucket = bucketOf(value, bounds, equallyWide);
                      if (bucket != NO_BUCKET) {
                        counts[bucket]++;
                      }
                      return counts;
                    }));
    for (long[] partial : partials) {
      Arrays.setAll(totals, bucket -> totals[bucket] + partial[bucket]);
    }
    return totals;
  }

  private static int bucketOf(double value, double[] bounds, boolean equallyWide) {
    int buckets = bounds.length - 1;
    if (Double.isNaN(value) || value < bounds[0] || value > bounds[buckets]) {
      return NO_BUCKET;
    }
    if (equallyWide) {
      return Math.min(
          buckets - 1, (int) ((value - bounds[0]) / (bounds[buckets] - bounds[0]) * buckets));
    }
    // Arrays.binarySearch would put -0.0 below a bound of 0.0.
    int low = 0;
    int high = buckets - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (bounds[middle] <= value) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
