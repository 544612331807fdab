package org.apache.spark.api.java;

import dev.spindle.api.sample.Samples;
import dev.spindle.api.transform.Repartitioning;
import dev.spindle.api.transform.SetOperations;
import dev.spindle.core.common.Unchecked;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** A lazy, partitioned collection of records. */
public class JavaRDD<T> extends AbstractJavaRDDLike<T, JavaRDD<T>> {
  private final RDD<T> rdd;
  private final transient @Nullable ClassTag<T> classTag;

  public JavaRDD(RDD<T> rdd, @Nullable ClassTag<T> classTag) {
    this.rdd = rdd;
    this.classTag = classTag;
  }

  JavaRDD(RDD<T> rdd) {
    this(rdd, null);
  }

  public static <T> JavaRDD<T> fromRDD(RDD<T> rdd, ClassTag<T> classTag) {
    return new JavaRDD<>(rdd, classTag);
  }

  public static <T> RDD<T> toRDD(JavaRDD<T> rdd) {
    return rdd.rdd;
  }

  @Override
  public RDD<T> rdd() {
    return rdd;
  }

  @Override
  public ClassTag<T> classTag() {
    return orObject(classTag);
  }

  @Override
  public JavaRDD<T> wrapRDD(RDD<T> other) {
    return new JavaRDD<>(other, classTag);
  }

  public JavaRDD<T> setName(String name) {
    rdd.setName(name);
    return this;
  }

  /** Keeps the partitions in memory, as objects, once a job has computed them. */
  public JavaRDD<T> cache() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  public JavaRDD<T> persist(StorageLevel level) {
    rdd.persist(level);
    return this;
  }

  public JavaRDD<T> unpersist() {
    return unpersist(false);
  }

  public JavaRDD<T> unpersist(boolean blocking) {
    rdd.unpersist(blocking);
    return this;
  }

  public JavaRDD<T> filter(Function<T, Boolean> keep) {
    return wrapRDD(rdd.derive(own -> own.filter(keep)));
  }

  public JavaRDD<T> distinct() {
    return distinct(getNumPartitions());
  }

  public JavaRDD<T> distinct(int numPartitions) {
    return wrapRDD(rdd.derive(own -> SetOperations.distinct(own, numPartitions)));
  }

  /** Joins neighbouring partitions, without a shuffle. */
  public JavaRDD<T> coalesce(int numPartitions) {
    return coalesce(numPartitions, false);
  }

  public JavaRDD<T> coalesce(int numPartitions, boolean shuffle) {
    return wrapRDD(rdd.derive(own -> Repartitioning.coalesce(own, numPartitions, shuffle)));
  }

  /** Shuffles the records evenly into that many partitions. */
  public JavaRDD<T> repartition(int numPartitions) {
    return coalesce(numPartitions, true);
  }

  public JavaRDD<T> sample(boolean withReplacement, double fraction) {
    return sample(withReplacement, fraction, Samples.newSeed());
  }

  public JavaRDD<T> sample(boolean withReplacement, double fraction, long seed) {
    return wrapRDD(rdd.sample(withReplacement, fraction, seed));
  }

  /** Keeps duplicates. */
  public JavaRDD<T> union(JavaRDD<T> other) {
    return wrapRDD(rdd.union(other.rdd));
  }

  /** Drops duplicates. */
  public JavaRDD<T> intersection(JavaRDD<T> other) {
    return wrapRDD(rdd.intersection(other.rdd));
  }

  /** Keeps, with their duplicates, the records that the other RDD lacks. */
  public JavaRDD<T> subtract(JavaRDD<T> other) {
    return wrapRDD(rdd.subtract(other.rdd));
  }

  public JavaRDD<T> subtract(JavaRDD<T> other, int numPartitions) {
    return subtract(other, new HashPartitioner(numPartitions));
  }

  public JavaRDD<T> subtract(JavaRDD<T> other, Partitioner partitioner) {
    return wrapRDD(rdd.derive(own -> SetOperations.subtract(own, other.rdd.engine(), partitioner)));
  }

  public JavaRDD<T>[] randomSplit(double[] weights) {
    return randomSplit(weights, Samples.newSeed());
  }

  /** Gives each record to one of the parts, with chances in proportion to the weights. */
  public JavaRDD<T>[] randomSplit(double[] weights, long seed) {
    return Unchecked.cast(
        Samples.split(rdd.engine(), weights, seed).stream()
            .map(part -> wrapRDD(new RDD<>(context(), part)))
            .toArray(JavaRDD<?>[]::new));
  }

  /** Sorts by the natural order of a key. Runs a job to sample the keys. */
  public <S> JavaRDD<T> sortBy(Function<T, S> key, boolean ascending, int numPartitions) {
    return keyBy(key).sortByKey(ascending, numPartitions).values();
  }

  @Override
  public String toString() {
    return rdd.toString();
  }
}
