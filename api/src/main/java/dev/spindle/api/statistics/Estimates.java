package dev.spindle.api.statistics;

import dev.spindle.api.action.Tallies;
import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.driver.Job;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.task.PartitionAction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.util.StatCounter;

/**
 * The actions that answer by a deadline. They take the partitions that are done by then for a
 * random sample of all.
 */
public record Estimates(Driver driver, long timeoutMillis, double confidence) {
  public static final double DEFAULT_CONFIDENCE = 0.95;

  public Estimates {
    if (Double.isNaN(confidence) || confidence < 0 || confidence > 1) {
      throw new IllegalArgumentException(
          "A confidence must be from 0 to 1, but is " + confidence + ".");
    }
  }

  /** Makes an answer from the results of some share, from 0 to 1, of the partitions. */
  private interface Estimator<U, R> {
    R from(List<U> results, double share);
  }

  public <T> PartialResult<BoundedDouble> count(RDD<T> rdd) throws InterruptedException {
    return run(
        rdd,
        (records, task) -> records.count(),
        (counts, share) -> scaleCount(counts.stream().mapToLong(Long::longValue).sum(), share));
  }

  public <T> PartialResult<Map<T, BoundedDouble>> countByValue(RDD<T> rdd)
      throws InterruptedException {
    return this.<T, Map<T, Long>, Map<T, BoundedDouble>>run(
        rdd,
        Tallies::of,
        (tallies, share) -> {
          Map<T, BoundedDouble> counts = new HashMap<>();
          Tallies.sum(tallies)
              .forEach((record, count) -> counts.put(record, scaleCount(count, share)));
          return counts;
        });
  }

  public PartialResult<BoundedDouble> mean(RDD<Double> rdd) throws InterruptedException {
    return run(
        rdd,
        new Statistics.Summarize(),
        (parts, share) -> {
          StatCounter seen = Statistics.merge(parts);
          return around(seen.mean(), seen.sampleVariance() / seen.count() * (1 - share), share);
        });
  }

  public PartialResult<BoundedDouble> sum(RDD<Double> rdd) throws InterruptedException {
    return run(
        rdd,
        new Statistics.Summarize(),
        (parts, share) -> {
          StatCounter seen = Statistics.merge(parts);
          double sumOfSquares = seen.count() * (seen.sampleVariance() + seen.mean() * seen.mean());
          return around(
              share == 0 ? 0 : seen.sum() / share,
              sumOfSquares * (1 - share) / (share * share),
              share);
        });
  }

  private <T, U, R> PartialResult<R> run(
      RDD<T> rdd, PartitionAction<T, U> action, Estimator<U, R> estimator)
      throws InterruptedException {
    Job<U> job = driver.submit(rdd, Driver.allPartitions(rdd), action);
    CompletableFuture<R> exact = job.results().thenApply(results -> estimator.from(results, 1));
    try {
      return new PartialResult<>(exact.get(timeoutMillis, TimeUnit.MILLISECONDS), true, exact);
    } catch (TimeoutException e) {
      List<U> done = List.copyOf(job.finishedResults().values());
      return new PartialResult<>(
          estimator.from(done, (double) done.size() / Math.max(1, rdd.partitionCount())),
          false,
          exact);
    } catch (ExecutionException e) {
      throw Unchecked.rethrow(SparkErrors.translateAsync(e));
    }
  }

  private BoundedDouble scaleCount(long seen, double share) {
    BoundedDouble scaled =
        around(
            seen == 0 ? 0 : seen / share,
            seen == 0 ? Double.NaN : seen * (1 - share) / (share * share),
            share);
    return new BoundedDouble(
        scaled.mean(), scaled.confidence(), Math.max((double) seen, scaled.low()), scaled.high());
  }

  /** The variance is NaN where too little has been seen to tell. */
  private BoundedDouble around(double estimate, double variance, double share) {
    if (share == 1) {
      return new BoundedDouble(estimate, 1, estimate, estimate);
    }
    if (Double.isNaN(variance)) {
      return new BoundedDouble(estimate, 0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
    double margin =
        variance == 0
            ? 0
            : new NormalDistribution().inverseCumulativeProbability((1 + confidence) / 2)
                * Math.sqrt(variance);
    return new BoundedDouble(estimate, confidence, estimate - margin, estimate + margin);
  }
}
