package org.apache.spark.api.java;

import dev.spindle.api.sample.Samples;
import dev.spindle.api.statistics.Estimates;
import dev.spindle.api.statistics.Histograms;
import dev.spindle.api.statistics.Statistics;
import dev.spindle.api.transform.Repartitioning;
import dev.spindle.api.transform.SetOperations;
import dev.spindle.core.common.Unchecked;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** An RDD of doubles, with their statistics. */
public class JavaDoubleRDD extends AbstractJavaRDDLike<Double, JavaDoubleRDD> {
  private final RDD<Double> rdd;

  public JavaDoubleRDD(RDD<Object> srdd) {
    this.rdd = Unchecked.cast(srdd);
  }

  public static JavaDoubleRDD fromRDD(RDD<Object> rdd) {
    return new JavaDoubleRDD(rdd);
  }

  public static RDD<Object> toRDD(JavaDoubleRDD rdd) {
    return rdd.srdd();
  }

  static JavaDoubleRDD of(RDD<Double> rdd) {
    return new JavaDoubleRDD(Unchecked.cast(rdd));
  }

  public RDD<Object> srdd() {
    return Unchecked.cast(rdd);
  }

  @Override
  public RDD<Double> rdd() {
    return rdd;
  }

  @Override
  public ClassTag<Double> classTag() {
    return ClassTag.apply(Double.class);
  }

  @Override
  public JavaDoubleRDD wrapRDD(RDD<Double> other) {
    return of(other);
  }

  public JavaDoubleRDD setName(String name) {
    rdd.setName(name);
    return this;
  }

  /** Keeps the partitions in memory, as objects, once a job has computed them. */
  public JavaDoubleRDD cache() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  public JavaDoubleRDD persist(StorageLevel level) {
    rdd.persist(level);
    return this;
  }

  public JavaDoubleRDD unpersist() {
    return unpersist(false);
  }

  public JavaDoubleRDD unpersist(boolean blocking) {
    rdd.unpersist(blocking);
    return this;
  }

  public JavaDoubleRDD filter(Function<Double, Boolean> keep) {
    return wrapRDD(rdd.derive(own -> own.filter(keep)));
  }

  public JavaDoubleRDD distinct() {
    return distinct(getNumPartitions());
  }

  public JavaDoubleRDD distinct(int numPartitions) {
    return wrapRDD(rdd.derive(own -> SetOperations.distinct(own, numPartitions)));
  }

  /** Joins neighbouring partitions, without a shuffle. */
  public JavaDoubleRDD coalesce(int numPartitions) {
    return coalesce(numPartitions, false);
  }

  public JavaDoubleRDD coalesce(int numPartitions, boolean shuffle) {
    return wrapRDD(rdd.derive(own -> Repartitioning.coalesce(own, numPartitions, shuffle)));
  }

  /** Shuffles the records evenly into that many partitions. */
  public JavaDoubleRDD repartition(int numPartitions) {
    return coalesce(numPartitions, true);
  }

  public JavaDoubleRDD sample(boolean withReplacement, Double fraction) {
    return sample(withReplacement, fraction, Samples.newSeed());
  }

  public JavaDoubleRDD sample(boolean withReplacement, Double fraction, long seed) {
    return wrapRDD(rdd.sample(withReplacement, fraction, seed));
  }

  /** Keeps duplicates. */
  public JavaDoubleRDD union(JavaDoubleRDD other) {
    return wrapRDD(rdd.union(other.rdd));
  }

  /** Drops duplicates. */
  public JavaDoubleRDD intersection(JavaDoubleRDD other) {
    return wrapRDD(rdd.intersection(other.rdd));
  }

  /** Keeps, with their duplicates, the records that the other RDD lacks. */
  public JavaDoubleRDD subtract(JavaDoubleRDD other) {
    return wrapRDD(rdd.subtract(other.rdd));
  }

  public JavaDoubleRDD subtract(JavaDoubleRDD other, int numPartitions) {
    return subtract(other, new HashPartitioner(numPartitions));
  }

  public JavaDoubleRDD subtract(JavaDoubleRDD other, Partitioner partitioner) {
    return wrapRDD(rdd.derive(own -> SetOperations.subtract(own, other.rdd.engine(), partitioner)));
  }

  @Override
  public Double first() {
    return rdd.first();
  }

  public Double sum() {
    return fold(0.0, Double::sum);
  }

  public Double min() {
    return min(Comparator.naturalOrder());
  }

  public Double max() {
    return max(Comparator.naturalOrder());
  }

  /** The count, mean, variance and extremes, from one job. */
  public StatCounter stats() {
    return rdd.act(Statistics::summarize);
  }

  public Double mean() {
    return stats().mean();
  }

  public Double variance() {
    return stats().variance();
  }

  public Double popVariance() {
    return stats().popVariance();
  }

  public Double sampleVariance() {
    return stats().sampleVariance();
  }

  public Double stdev() {
    return stats().stdev();
  }

  public Double popStdev() {
    return stats().popStdev();
  }

  public Double sampleStdev() {
    return stats().sampleStdev();
  }

  public PartialResult<BoundedDouble> meanApprox(long timeout) {
    return meanApprox(timeout, Estimates.DEFAULT_CONFIDENCE);
  }

  public PartialResult<BoundedDouble> meanApprox(long timeout, Double confidence) {
    return rdd.act((driver, own) -> new Estimates(driver, timeout, confidence).mean(own));
  }

  public PartialResult<BoundedDouble> sumApprox(long timeout) {
    return sumApprox(timeout, Estimates.DEFAULT_CONFIDENCE);
  }

  public PartialResult<BoundedDouble> sumApprox(long timeout, Double confidence) {
    return rdd.act((driver, own) -> new Estimates(driver, timeout, confidence).sum(own));
  }

  /** Returns the bounds and counts of equally wide buckets from the least value to the greatest. */
  public Tuple2<double[], long[]> histogram(int bucketCount) {
    return rdd.act((driver, own) -> Histograms.even(driver, own, bucketCount));
  }

  /**
   * Counts the values between ascending bounds. A bucket includes its lower bound, and the last
   * also its upper.
   */
  public long[] histogram(double[] buckets) {
    return rdd.act((driver, own) -> Histograms.count(driver, own, buckets, false));
  }

  public long[] histogram(Double[] buckets, boolean evenBuckets) {
    double[] bounds = Arrays.stream(buckets).mapToDouble(Double::doubleValue).toArray();
    return rdd.act((driver, own) -> Histograms.count(driver, own, bounds, evenBuckets));
  }
}
