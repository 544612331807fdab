package org.apache.spark.api.java;

import dev.spindle.api.action.Takes;
import dev.spindle.api.sample.KeyedSamples;
import dev.spindle.api.sample.Samples;
import dev.spindle.api.statistics.DistinctCounts;
import dev.spindle.api.transform.Aggregations;
import dev.spindle.api.transform.Joins;
import dev.spindle.api.transform.Mapping;
import dev.spindle.api.transform.Partitioners;
import dev.spindle.api.transform.Repartitioning;
import dev.spindle.api.transform.SetOperations;
import dev.spindle.api.transform.Sorting;
import dev.spindle.api.value.Zero;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.partition.KeyOrder;
import dev.spindle.core.shuffle.Aggregation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.reflect.ClassTag;

/**
 * An RDD of keys and values. Keys are told apart by {@code equals} and {@code hashCode}. A
 * transformation that is given no partitioner keeps an input's if it can, and else hashes into as
 * many partitions as its largest input has, or {@code spark.default.parallelism}.
 */
public class JavaPairRDD<K, V> extends AbstractJavaRDDLike<Tuple2<K, V>, JavaPairRDD<K, V>> {
  private final RDD<Tuple2<K, V>> rdd;
  private final transient @Nullable ClassTag<K> kClassTag;
  private final transient @Nullable ClassTag<V> vClassTag;

  public JavaPairRDD(
      RDD<Tuple2<K, V>> rdd, @Nullable ClassTag<K> kClassTag, @Nullable ClassTag<V> vClassTag) {
    this.rdd = rdd;
    this.kClassTag = kClassTag;
    this.vClassTag = vClassTag;
  }

  JavaPairRDD(RDD<Tuple2<K, V>> rdd) {
    this(rdd, null, null);
  }

  public static <K, V> JavaPairRDD<K, V> fromJavaRDD(JavaRDD<Tuple2<K, V>> rdd) {
    return new JavaPairRDD<>(rdd.rdd());
  }

  public static <K, V> JavaPairRDD<K, V> fromRDD(
      RDD<Tuple2<K, V>> rdd, ClassTag<K> kClassTag, ClassTag<V> vClassTag) {
    return new JavaPairRDD<>(rdd, kClassTag, vClassTag);
  }

  public static <K, V> RDD<Tuple2<K, V>> toRDD(JavaPairRDD<K, V> rdd) {
    return rdd.rdd;
  }

  @Override
  public RDD<Tuple2<K, V>> rdd() {
    return rdd;
  }

  @Override
  public ClassTag<Tuple2<K, V>> classTag() {
    return ClassTag.apply(Tuple2.class);
  }

  public ClassTag<K> kClassTag() {
    return orObject(kClassTag);
  }

  public ClassTag<V> vClassTag() {
    return orObject(vClassTag);
  }

  @Override
  public JavaPairRDD<K, V> wrapRDD(RDD<Tuple2<K, V>> other) {
    return new JavaPairRDD<>(other, kClassTag, vClassTag);
  }

  public JavaPairRDD<K, V> setName(String name) {
    rdd.setName(name);
    return this;
  }

  /** Keeps the partitions in memory, as objects, once a job has computed them. */
  public JavaPairRDD<K, V> cache() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  public JavaPairRDD<K, V> persist(StorageLevel level) {
    rdd.persist(level);
    return this;
  }

  public JavaPairRDD<K, V> unpersist() {
    return unpersist(false);
  }

  public JavaPairRDD<K, V> unpersist(boolean blocking) {
    rdd.unpersist(blocking);
    return this;
  }

  public JavaPairRDD<K, V> filter(Function<Tuple2<K, V>, Boolean> keep) {
    return wrapRDD(rdd.derive(own -> own.filter(keep)));
  }

  public JavaPairRDD<K, V> distinct() {
    return distinct(getNumPartitions());
  }

  public JavaPairRDD<K, V> distinct(int numPartitions) {
    return wrapRDD(rdd.derive(own -> SetOperations.distinct(own, numPartitions)));
  }

  /** Joins neighbouring partitions, without a shuffle. */
  public JavaPairRDD<K, V> coalesce(int numPartitions) {
    return coalesce(numPartitions, false);
  }

  public JavaPairRDD<K, V> coalesce(int numPartitions, boolean shuffle) {
    return wrapRDD(rdd.derive(own -> Repartitioning.coalesce(own, numPartitions, shuffle)));
  }

  /** Shuffles the records evenly into that many partitions. */
  public JavaPairRDD<K, V> repartition(int numPartitions) {
    return coalesce(numPartitions, true);
  }

  public JavaPairRDD<K, V> sample(boolean withReplacement, double fraction) {
    return sample(withReplacement, fraction, Samples.newSeed());
  }

  public JavaPairRDD<K, V> sample(boolean withReplacement, double fraction, long seed) {
    return wrapRDD(rdd.sample(withReplacement, fraction, seed));
  }

  /** Keeps duplicates. */
  public JavaPairRDD<K, V> union(JavaPairRDD<K, V> other) {
    return wrapRDD(rdd.union(other.rdd));
  }

  /** Drops duplicates. */
  public JavaPairRDD<K, V> intersection(JavaPairRDD<K, V> other) {
    return wrapRDD(rdd.intersection(other.rdd));
  }

  /** Keeps, with their duplicates, the records that the other RDD lacks. */
  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other) {
    return wrapRDD(rdd.subtract(other.rdd));
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, int numPartitions) {
    return subtract(other, new HashPartitioner(numPartitions));
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, Partitioner partitioner) {
    return wrapRDD(rdd.derive(own -> SetOperations.subtract(own, other.rdd.engine(), partitioner)));
  }

  @Override
  public Tuple2<K, V> first() {
    return rdd.first();
  }

  public JavaRDD<K> keys() {
    return new JavaRDD<>(rdd.derive(Mapping::keys), kClassTag);
  }

  public JavaRDD<V> values() {
    return new JavaRDD<>(rdd.derive(Mapping::values), vClassTag);
  }

  /** Keeps the partitioner. */
  public <U> JavaPairRDD<K, U> mapValues(Function<V, U> function) {
    return derive(own -> Mapping.mapValues(own, function));
  }

  /** Keeps the partitioner. */
  public <U> JavaPairRDD<K, U> flatMapValues(FlatMapFunction<V, U> function) {
    return derive(own -> Mapping.flatMapValues(own, function));
  }

  public JavaPairRDD<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions) {
    return sampleByKey(withReplacement, fractions, Samples.newSeed());
  }

  public JavaPairRDD<K, V> sampleByKey(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return derive(own -> KeyedSamples.sample(own, withReplacement, fractions, seed));
  }

  public JavaPairRDD<K, V> sampleByKeyExact(boolean withReplacement, Map<K, Double> fractions) {
    return sampleByKeyExact(withReplacement, fractions, Samples.newSeed());
  }

  /** Picks exactly each key's fraction of its pairs, rounded up. Runs a job to count them. */
  public JavaPairRDD<K, V> sampleByKeyExact(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return derive(
        own -> KeyedSamples.sampleExact(context().driver(), own, withReplacement, fractions, seed));
  }

  public JavaPairRDD<K, V> partitionBy(Partitioner partitioner) {
    return derive(own -> Pairs.partition(own, partitioner));
  }

  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> function) {
    return reduceByKey(defaultPartitioner(), function);
  }

  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> function, int numPartitions) {
    return reduceByKey(new HashPartitioner(numPartitions), function);
  }

  /** The function must be associative and commutative. */
  public JavaPairRDD<K, V> reduceByKey(Partitioner partitioner, Function2<V, V, V> function) {
    return derive(own -> Aggregations.reduce(own, partitioner, function));
  }

  public JavaPairRDD<K, V> foldByKey(V zeroValue, Function2<V, V, V> function) {
    return foldByKey(zeroValue, defaultPartitioner(), function);
  }

  public JavaPairRDD<K, V> foldByKey(V zeroValue, int numPartitions, Function2<V, V, V> function) {
    return foldByKey(zeroValue, new HashPartitioner(numPartitions), function);
  }

  public JavaPairRDD<K, V> foldByKey(
      V zeroValue, Partitioner partitioner, Function2<V, V, V> function) {
    return aggregateByKey(zeroValue, partitioner, function, function);
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zeroValue, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, defaultPartitioner(), seqFunc, combFunc);
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zeroValue, int numPartitions, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, new HashPartitioner(numPartitions), seqFunc, combFunc);
  }

  /**
   * Each key in each partition starts from its own copy of the zero, which the functions may
   * change.
   */
  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zeroValue,
      Partitioner partitioner,
      Function2<U, V, U> seqFunc,
      Function2<U, U, U> combFunc) {
    return derive(
        own ->
            Aggregations.aggregate(
                own,
                partitioner,
                new Zero<>(zeroValue, context().driver().codecs()),
                seqFunc,
                combFunc));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners) {
    return combineByKey(createCombiner, mergeValue, mergeCombiners, defaultPartitioner());
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      int numPartitions) {
    return combineByKey(
        createCombiner, mergeValue, mergeCombiners, new HashPartitioner(numPartitions));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      Partitioner partitioner) {
    return combineByKey(createCombiner, mergeValue, mergeCombiners, partitioner, true, null);
  }

  /** Shuffles always use the engine's codecs, so {@code serializer} is not used. */
  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer) {
    return derive(
        own ->
            Pairs.combine(
                own,
                partitioner,
                new Aggregation<>(createCombiner, mergeValue, mergeCombiners),
                mapSideCombine));
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey() {
    return groupByKey(defaultPartitioner());
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey(int numPartitions) {
    return groupByKey(new HashPartitioner(numPartitions));
  }

  /** A group that does not fit in memory is read from disk, as often as it is iterated. */
  public JavaPairRDD<K, Iterable<V>> groupByKey(Partitioner partitioner) {
    return derive(own -> Pairs.group(own, partitioner));
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double relativeSD) {
    return countApproxDistinctByKey(relativeSD, defaultPartitioner());
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double relativeSD, int numPartitions) {
    return countApproxDistinctByKey(relativeSD, new HashPartitioner(numPartitions));
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double relativeSD, Partitioner partitioner) {
    return derive(own -> DistinctCounts.byKey(own, relativeSD, partitioner));
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other) {
    return subtractByKey(other, Partitioners.sameAs(rdd.engine()));
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, int numPartitions) {
    return subtractByKey(other, new HashPartitioner(numPartitions));
  }

  /** Keeps the pairs whose key the other RDD lacks. */
  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, Partitioner partitioner) {
    return derive(own -> SetOperations.subtractByKey(own, other.rdd.engine(), partitioner));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other) {
    return join(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, int numPartitions) {
    return join(other, new HashPartitioner(numPartitions));
  }

  /** Gives each key's rows together: each value of this RDD in turn, with each of the other's. */
  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, Partitioner partitioner) {
    return derive(own -> Joins.join(own, other.rdd.engine(), partitioner, Joins.Kind.INNER));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(JavaPairRDD<K, W> other) {
    return leftOuterJoin(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, int numPartitions) {
    return leftOuterJoin(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return derive(own -> Joins.join(own, other.rdd.engine(), partitioner, Joins.Kind.LEFT_OUTER));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(JavaPairRDD<K, W> other) {
    return rightOuterJoin(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, int numPartitions) {
    return rightOuterJoin(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return derive(own -> Joins.join(own, other.rdd.engine(), partitioner, Joins.Kind.RIGHT_OUTER));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other) {
    return fullOuterJoin(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, int numPartitions) {
    return fullOuterJoin(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return derive(own -> Joins.join(own, other.rdd.engine(), partitioner, Joins.Kind.FULL_OUTER));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(JavaPairRDD<K, W> other) {
    return cogroup(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, int numPartitions) {
    return cogroup(other, new HashPartitioner(numPartitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return derive(
        own ->
            Joins.<K, Tuple2<Iterable<V>, Iterable<W>>>cogroup(
                List.of(own, other.rdd.engine()), partitioner));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2) {
    return cogroup(other1, other2, defaultPartitioner(other1, other2));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, int numPartitions) {
    return cogroup(other1, other2, new HashPartitioner(numPartitions));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, Partitioner partitioner) {
    return derive(
        own ->
            Joins.<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>>cogroup(
                List.of(own, other1.rdd.engine(), other2.rdd.engine()), partitioner));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, JavaPairRDD<K, W3> other3) {
    return cogroup(other1, other2, other3, defaultPartitioner(other1, other2, other3));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> other1,
          JavaPairRDD<K, W2> other2,
          JavaPairRDD<K, W3> other3,
          int numPartitions) {
    return cogroup(other1, other2, other3, new HashPartitioner(numPartitions));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> other1,
          JavaPairRDD<K, W2> other2,
          JavaPairRDD<K, W3> other3,
          Partitioner partitioner) {
    return derive(
        own ->
            Joins.<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>>cogroup(
                List.of(own, other1.rdd.engine(), other2.rdd.engine(), other3.rdd.engine()),
                partitioner));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> groupWith(JavaPairRDD<K, W> other) {
    return cogroup(other);
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> groupWith(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2) {
    return cogroup(other1, other2);
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> groupWith(
          JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, JavaPairRDD<K, W3> other3) {
    return cogroup(other1, other2, other3);
  }

  public JavaPairRDD<K, V> sortByKey() {
    return sortByKey(true);
  }

  public JavaPairRDD<K, V> sortByKey(boolean ascending) {
    return sortByKey(ascending, getNumPartitions());
  }

  public JavaPairRDD<K, V> sortByKey(boolean ascending, int numPartitions) {
    return derive(
        own ->
            Sorting.byKey(context().driver(), own, new KeyOrder(null, ascending), numPartitions));
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> comparator) {
    return sortByKey(comparator, true);
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> comparator, boolean ascending) {
    return sortByKey(comparator, ascending, getNumPartitions());
  }

  /** Pairs with equal keys keep their order. Runs a job to sample the keys. */
  public JavaPairRDD<K, V> sortByKey(
      Comparator<K> comparator, boolean ascending, int numPartitions) {
    return derive(
        own ->
            Sorting.byKey(
                context().driver(), own, new KeyOrder(comparator, ascending), numPartitions));
  }

  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner) {
    return derive(own -> Pairs.sort(own, partitioner, new KeyOrder(null, true)));
  }

  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(
      Partitioner partitioner, Comparator<K> comparator) {
    return derive(own -> Pairs.sort(own, partitioner, new KeyOrder(comparator, true)));
  }

  /** Both bounds are included. */
  public JavaPairRDD<K, V> filterByRange(K lower, K upper) {
    return derive(own -> Sorting.between(own, new KeyOrder(null, true), lower, upper));
  }

  public JavaPairRDD<K, V> filterByRange(Comparator<K> comparator, K lower, K upper) {
    return derive(own -> Sorting.between(own, new KeyOrder(comparator, true), lower, upper));
  }

  /** Of pairs with equal keys, the last stays. */
  public Map<K, V> collectAsMap() {
    return rdd.act(Takes::asMap);
  }

  public Map<K, V> reduceByKeyLocally(Function2<V, V, V> function) {
    return reduceByKey(function).collectAsMap();
  }

  public Map<K, Long> countByKey() {
    return mapValues(value -> 1L).reduceByKeyLocally(Long::sum);
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout) {
    return keys().countByValueApprox(timeout);
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout, double confidence) {
    return keys().countByValueApprox(timeout, confidence);
  }

  /** Reads only the key's partition if this RDD has a partitioner. */
  public List<V> lookup(K key) {
    return rdd.act((driver, own) -> Takes.lookup(driver, own, key));
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> outputFormatClass) {
    rdd.save(
        (files, own) ->
            files.saveFile(own, path, keyClass, valueClass, outputFormatClass, null, null));
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<F> outputFormatClass,
      JobConf conf) {
    rdd.save(
        (files, own) ->
            files.saveFile(own, path, keyClass, valueClass, outputFormatClass, conf, null));
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<F> outputFormatClass,
      Class<? extends CompressionCodec> codec) {
    rdd.save(
        (files, own) ->
            files.saveFile(own, path, keyClass, valueClass, outputFormatClass, null, codec));
  }

  public void saveAsHadoopDataset(JobConf conf) {
    rdd.save((files, own) -> files.saveDataset(own, conf));
  }

  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> outputFormatClass) {
    saveAsNewAPIHadoopFile(
        path, keyClass, valueClass, outputFormatClass, context().hadoopConfiguration());
  }

  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<F> outputFormatClass,
      Configuration conf) {
    rdd.save(
        (files, own) ->
            files.saveNewApiFile(own, path, keyClass, valueClass, outputFormatClass, conf));
  }

  public void saveAsNewAPIHadoopDataset(Configuration conf) {
    rdd.save((files, own) -> files.saveNewApiDataset(own, conf));
  }

  private <U> JavaPairRDD<K, U> derive(RDD.Derivation<Tuple2<K, V>, Tuple2<K, U>> derivation) {
    return new JavaPairRDD<>(rdd.derive(derivation), kClassTag, null);
  }

  private Partitioner defaultPartitioner(JavaPairRDD<?, ?>... others) {
    List<dev.spindle.core.lineage.RDD<?>> inputs = new ArrayList<>(List.of(rdd.engine()));
    for (JavaPairRDD<?, ?> other : others) {
      inputs.add(other.rdd.engine());
    }
    return Partitioners.forInputs(context().driver().settings(), inputs);
  }
}
