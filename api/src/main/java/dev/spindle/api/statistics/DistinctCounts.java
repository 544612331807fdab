package dev.spindle.api.statistics;

import dev.spindle.api.action.Folds;
import dev.spindle.api.transform.Mapping;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.shuffle.Aggregation;
import scala.Tuple2;

/** Estimates of how many records are distinct, with a given relative standard error. */
public final class DistinctCounts {
  /** A sketch of m registers errs by about this much over the root of m. */
  private static final double ERROR_FACTOR = 1.054;

  private static final int LEAST_PRECISION = 4;

  /** What a sketch of 256 MB gives. */
  private static final double LEAST_ERROR = 0.000065;

  private DistinctCounts() {}

  public static <T> long of(Driver driver, RDD<T> rdd, double error) throws Exception {
    return Folds.aggregate(
            driver,
            rdd,
            new DistinctCounter(precisionFor(error)),
            DistinctCounter::add,
            DistinctCounter::merge)
        .estimate();
  }

  public static <K, V> RDD<Tuple2<K, Long>> byKey(
      RDD<Tuple2<K, V>> pairs, double error, KeyPartitioner partitioner) {
    int precision = precisionFor(error);
    Aggregation<V, DistinctCounter> counting =
        new Aggregation<>(
            value -> new DistinctCounter(precision).add(value),
            DistinctCounter::add,
            DistinctCounter::merge);
    return Mapping.mapValues(
        Pairs.combine(pairs, partitioner, counting, true), DistinctCounter::estimate);
  }

  private static int precisionFor(double error) {
    if (Double.isNaN(error) || error < LEAST_ERROR) {
      throw new IllegalArgumentException(
          "The relative error must be 0.000065 or more, but is "
              + error
              + ". For an exact answer use distinct().count().");
    }
    return Math.max(
        LEAST_PRECISION, (int) Math.ceil(2 * Math.log(ERROR_FACTOR / error) / Math.log(2)));
  }
}
