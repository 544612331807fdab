package org.apache.spark.api.java;

import dev.spindle.api.action.AsyncActions;
import dev.spindle.api.action.Effects;
import dev.spindle.api.action.Extremes;
import dev.spindle.api.action.Folds;
import dev.spindle.api.action.Takes;
import dev.spindle.api.action.TreeFolds;
import dev.spindle.api.pipe.PipeCommand;
import dev.spindle.api.sample.Samples;
import dev.spindle.api.statistics.DistinctCounts;
import dev.spindle.api.statistics.Estimates;
import dev.spindle.api.transform.Mapping;
import dev.spindle.api.transform.Partitioners;
import dev.spindle.api.transform.Zips;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.partition.KeyOrder;
import dev.spindle.core.pipeline.Cursor;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.DoubleFlatMapFunction;
import org.apache.spark.api.java.function.DoubleFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.FlatMapFunction2;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag;

/**
 * What all of Java's RDDs can do. Transformations return a new RDD and compute nothing, unless they
 * say so; actions run a job. A job that fails throws {@link SparkException}, undeclared.
 */
public interface JavaRDDLike<T, This extends JavaRDDLike<T, This>> extends Serializable {
  This wrapRDD(RDD<T> rdd);

  ClassTag<T> classTag();

  RDD<T> rdd();

  default List<Partition> partitions() {
    return Arrays.asList(rdd().partitions());
  }

  default int getNumPartitions() {
    return rdd().getNumPartitions();
  }

  default Optional<Partitioner> partitioner() {
    return Optional.ofNullable(Partitioners.of(rdd().engine()));
  }

  default SparkContext context() {
    return rdd().context();
  }

  default int id() {
    return rdd().id();
  }

  default @Nullable String name() {
    return rdd().name();
  }

  default StorageLevel getStorageLevel() {
    return rdd().getStorageLevel();
  }

  /** Lists this RDD and its ancestors, indented at each shuffle. */
  default String toDebugString() {
    return rdd().toDebugString();
  }

  default <R> JavaRDD<R> map(Function<T, R> function) {
    return new JavaRDD<>(rdd().derive(rdd -> rdd.map(function)));
  }

  default <K2, V2> JavaPairRDD<K2, V2> mapToPair(PairFunction<T, K2, V2> function) {
    return new JavaPairRDD<>(rdd().derive(rdd -> rdd.map(function)));
  }

  default <R> JavaDoubleRDD mapToDouble(DoubleFunction<T> function) {
    return JavaDoubleRDD.of(rdd().derive(rdd -> Mapping.toDoubles(rdd, function)));
  }

  default <U> JavaRDD<U> flatMap(FlatMapFunction<T, U> function) {
    return new JavaRDD<>(rdd().derive(rdd -> rdd.flatMap(function, false)));
  }

  default <K2, V2> JavaPairRDD<K2, V2> flatMapToPair(PairFlatMapFunction<T, K2, V2> function) {
    return new JavaPairRDD<>(rdd().derive(rdd -> rdd.flatMap(function, false)));
  }

  default JavaDoubleRDD flatMapToDouble(DoubleFlatMapFunction<T> function) {
    return JavaDoubleRDD.of(rdd().derive(rdd -> rdd.flatMap(function, false)));
  }

  default <U> JavaRDD<U> mapPartitions(FlatMapFunction<Iterator<T>, U> function) {
    return mapPartitions(function, false);
  }

  /** With {@code preservesPartitioning} the function promises to leave keys as they are. */
  default <U> JavaRDD<U> mapPartitions(
      FlatMapFunction<Iterator<T>, U> function, boolean preservesPartitioning) {
    return new JavaRDD<>(
        rdd().derive(rdd -> Mapping.partitions(rdd, function, preservesPartitioning)));
  }

  default <K2, V2> JavaPairRDD<K2, V2> mapPartitionsToPair(
      PairFlatMapFunction<Iterator<T>, K2, V2> function) {
    return mapPartitionsToPair(function, false);
  }

  default <K2, V2> JavaPairRDD<K2, V2> mapPartitionsToPair(
      PairFlatMapFunction<Iterator<T>, K2, V2> function, boolean preservesPartitioning) {
    return new JavaPairRDD<>(
        rdd().derive(rdd -> Mapping.partitions(rdd, function, preservesPartitioning)));
  }

  default JavaDoubleRDD mapPartitionsToDouble(DoubleFlatMapFunction<Iterator<T>> function) {
    return mapPartitionsToDouble(function, false);
  }

  default JavaDoubleRDD mapPartitionsToDouble(
      DoubleFlatMapFunction<Iterator<T>> function, boolean preservesPartitioning) {
    return JavaDoubleRDD.of(
        rdd().derive(rdd -> Mapping.partitions(rdd, function, preservesPartitioning)));
  }

  default <R> JavaRDD<R> mapPartitionsWithIndex(
      Function2<Integer, Iterator<T>, Iterator<R>> function, boolean preservesPartitioning) {
    return new JavaRDD<>(
        rdd().derive(rdd -> Mapping.partitionsWithIndex(rdd, function, preservesPartitioning)));
  }

  /** Turns each partition into one list. */
  default JavaRDD<List<T>> glom() {
    return new JavaRDD<>(rdd().derive(Mapping::glom));
  }

  default <U> JavaPairRDD<U, T> keyBy(Function<T, U> key) {
    return new JavaPairRDD<>(rdd().derive(rdd -> Mapping.keyBy(rdd, key)));
  }

  default <U> JavaPairRDD<U, Iterable<T>> groupBy(Function<T, U> key) {
    return groupBy(
        key,
        Partitioners.forInputs(context().driver().settings(), List.of(rdd().engine()))
            .numPartitions());
  }

  default <U> JavaPairRDD<U, Iterable<T>> groupBy(Function<T, U> key, int numPartitions) {
    return keyBy(key).groupByKey(numPartitions);
  }

  default <U> JavaPairRDD<T, U> cartesian(JavaRDDLike<U, ?> other) {
    return new JavaPairRDD<>(rdd().derive(rdd -> rdd.cartesian(other.rdd().engine())));
  }

  /** Both RDDs must have as many partitions, and as many records in each. */
  default <U> JavaPairRDD<T, U> zip(JavaRDDLike<U, ?> other) {
    return new JavaPairRDD<>(rdd().derive(rdd -> Zips.zip(rdd, other.rdd().engine())));
  }

  default <U, V> JavaRDD<V> zipPartitions(
      JavaRDDLike<U, ?> other, FlatMapFunction2<Iterator<T>, Iterator<U>, V> function) {
    return new JavaRDD<>(
        rdd().derive(rdd -> Zips.zipPartitions(rdd, other.rdd().engine(), function)));
  }

  /** Numbers the records from 0. Runs a job if there is more than one partition. */
  default JavaPairRDD<T, Long> zipWithIndex() {
    return new JavaPairRDD<>(rdd().derive(rdd -> Zips.withIndex(context().driver(), rdd)));
  }

  /** Numbers the records of partition k of n as k, k + n, k + 2n and so on. */
  default JavaPairRDD<T, Long> zipWithUniqueId() {
    return new JavaPairRDD<>(rdd().derive(Zips::withUniqueId));
  }

  /** The command is cut at white space; no shell sees it. */
  default JavaRDD<String> pipe(String command) {
    return pipe(PipeCommand.split(command));
  }

  default JavaRDD<String> pipe(List<String> command) {
    return pipe(command, Map.of());
  }

  default JavaRDD<String> pipe(List<String> command, Map<String, String> env) {
    return pipe(command, env, false, PipeCommand.DEFAULT_BUFFER_BYTES);
  }

  default JavaRDD<String> pipe(
      List<String> command, Map<String, String> env, boolean separateWorkingDir, int bufferSize) {
    return pipe(command, env, separateWorkingDir, bufferSize, PipeCommand.DEFAULT_ENCODING);
  }

  /**
   * Runs the command for each partition, with the records as its input lines, and returns its
   * output lines.
   */
  default JavaRDD<String> pipe(
      List<String> command,
      Map<String, String> env,
      boolean separateWorkingDir,
      int bufferSize,
      String encoding) {
    return new JavaRDD<>(
        rdd()
            .derive(
                rdd ->
                    rdd.transform(
                        new PipeCommand<>(command, env, separateWorkingDir, bufferSize, encoding),
                        false)));
  }

  default void foreach(VoidFunction<T> function) {
    rdd().act((driver, rdd) -> driver.runJob(rdd, Effects.forEachRecord(function)));
  }

  default void foreachPartition(VoidFunction<Iterator<T>> function) {
    rdd().act((driver, rdd) -> driver.runJob(rdd, Effects.forEachPartition(function)));
  }

  default List<T> collect() {
    return rdd().act((driver, rdd) -> driver.collect(rdd));
  }

  default List<T>[] collectPartitions(int[] partitionIds) {
    return Unchecked.cast(
        rdd()
            .act((driver, rdd) -> Takes.partitions(driver, rdd, partitionIds))
            .toArray(new List<?>[0]));
  }

  /** Holds one partition at a time, and runs a job for each. */
  default Iterator<T> toLocalIterator() {
    return Cursor.<T>concat(
            getNumPartitions(),
            partition -> rdd().act((driver, rdd) -> Takes.partition(driver, rdd, partition)))
        .asIterator();
  }

  /**
   * Runs a job for one partition. Only the driver can call it, so {@code taskContext} is not used.
   */
  default Iterator<T> iterator(Partition split, @Nullable TaskContext taskContext) {
    return rdd().act((driver, rdd) -> Takes.partition(driver, rdd, split.index())).asIterator();
  }

  /** Reads no more partitions, and no more of each, than it needs. */
  default List<T> take(int num) {
    return rdd().act((driver, rdd) -> Takes.take(driver, rdd, num));
  }

  default T first() {
    return rdd().first();
  }

  default boolean isEmpty() {
    return rdd().isEmpty();
  }

  default List<T> takeSample(boolean withReplacement, int num) {
    return takeSample(withReplacement, num, Samples.newSeed());
  }

  default List<T> takeSample(boolean withReplacement, int num, long seed) {
    return rdd().act((driver, rdd) -> Samples.take(driver, rdd, withReplacement, num, seed));
  }

  default List<T> takeOrdered(int num) {
    return rdd().act((driver, rdd) -> Extremes.first(driver, rdd, num, new KeyOrder(null, true)));
  }

  default List<T> takeOrdered(int num, Comparator<T> comparator) {
    return rdd()
        .act((driver, rdd) -> Extremes.first(driver, rdd, num, new KeyOrder(comparator, true)));
  }

  default List<T> top(int num) {
    return rdd().act((driver, rdd) -> Extremes.first(driver, rdd, num, new KeyOrder(null, false)));
  }

  default List<T> top(int num, Comparator<T> comparator) {
    return rdd()
        .act((driver, rdd) -> Extremes.first(driver, rdd, num, new KeyOrder(comparator, false)));
  }

  default T min(Comparator<T> comparator) {
    return rdd().act((driver, rdd) -> Extremes.first(driver, rdd, new KeyOrder(comparator, true)));
  }

  default T max(Comparator<T> comparator) {
    return rdd().act((driver, rdd) -> Extremes.first(driver, rdd, new KeyOrder(comparator, false)));
  }

  default T reduce(Function2<T, T, T> function) {
    return rdd().act((driver, rdd) -> Folds.reduce(driver, rdd, function));
  }

  default T treeReduce(Function2<T, T, T> function) {
    return treeReduce(function, TreeFolds.DEFAULT_DEPTH);
  }

  default T treeReduce(Function2<T, T, T> function, int depth) {
    return rdd().act((driver, rdd) -> TreeFolds.reduce(driver, rdd, function, depth));
  }

  default T fold(T zeroValue, Function2<T, T, T> function) {
    return aggregate(zeroValue, function, function);
  }

  /**
   * Each partition, and the driver, starts from its own copy of the zero, which the functions may
   * change.
   */
  default <U> U aggregate(U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp) {
    return rdd().act((driver, rdd) -> Folds.aggregate(driver, rdd, zeroValue, seqOp, combOp));
  }

  default <U> U treeAggregate(U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp) {
    return treeAggregate(zeroValue, seqOp, combOp, TreeFolds.DEFAULT_DEPTH);
  }

  default <U> U treeAggregate(
      U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp, int depth) {
    return treeAggregate(zeroValue, seqOp, combOp, depth, false);
  }

  default <U> U treeAggregate(
      U zeroValue,
      Function2<U, T, U> seqOp,
      Function2<U, U, U> combOp,
      int depth,
      boolean finalAggregateOnExecutor) {
    return rdd()
        .act(
            (driver, rdd) ->
                TreeFolds.aggregate(
                    driver, rdd, zeroValue, seqOp, combOp, depth, finalAggregateOnExecutor));
  }

  default long count() {
    return rdd().count();
  }

  default Map<T, Long> countByValue() {
    return mapToPair(record -> new Tuple2<>(record, true)).countByKey();
  }

  default PartialResult<BoundedDouble> countApprox(long timeout) {
    return countApprox(timeout, Estimates.DEFAULT_CONFIDENCE);
  }

  /**
   * Returns within {@code timeout} milliseconds, with an estimate from the partitions that are
   * done.
   */
  default PartialResult<BoundedDouble> countApprox(long timeout, double confidence) {
    return rdd().act((driver, rdd) -> new Estimates(driver, timeout, confidence).count(rdd));
  }

  default PartialResult<Map<T, BoundedDouble>> countByValueApprox(long timeout) {
    return countByValueApprox(timeout, Estimates.DEFAULT_CONFIDENCE);
  }

  default PartialResult<Map<T, BoundedDouble>> countByValueApprox(long timeout, double confidence) {
    return rdd().act((driver, rdd) -> new Estimates(driver, timeout, confidence).countByValue(rdd));
  }

  /** Estimates the number of distinct records, with the given relative standard error. */
  default long countApproxDistinct(double relativeSD) {
    return rdd().act((driver, rdd) -> DistinctCounts.of(driver, rdd, relativeSD));
  }

  default JavaFutureAction<Long> countAsync() {
    return rdd().act(AsyncActions::count);
  }

  default JavaFutureAction<List<T>> collectAsync() {
    return rdd().act(AsyncActions::collect);
  }

  default JavaFutureAction<List<T>> takeAsync(int num) {
    return rdd().act((driver, rdd) -> AsyncActions.take(driver, rdd, num));
  }

  default JavaFutureAction<Void> foreachAsync(VoidFunction<T> function) {
    return rdd()
        .act((driver, rdd) -> AsyncActions.run(driver, rdd, Effects.forEachRecord(function)));
  }

  default JavaFutureAction<Void> foreachPartitionAsync(VoidFunction<Iterator<T>> function) {
    return rdd()
        .act((driver, rdd) -> AsyncActions.run(driver, rdd, Effects.forEachPartition(function)));
  }

  /** Writes a line for each record, and a file for each partition, into a new folder. */
  default void saveAsTextFile(String path) {
    rdd().saveAsTextFile(path);
  }

  default void saveAsTextFile(String path, Class<? extends CompressionCodec> codec) {
    rdd().saveAsTextFile(path, codec);
  }

  default void saveAsObjectFile(String path) {
    rdd().saveAsObjectFile(path);
  }

  /**
   * After the next job that uses this RDD, saves it to the checkpoint folder and forgets its
   * ancestors.
   */
  default void checkpoint() {
    rdd().checkpoint();
  }

  default boolean isCheckpointed() {
    return rdd().isCheckpointed();
  }

  default Optional<String> getCheckpointFile() {
    Option<String> file = rdd().getCheckpointFile();
    return file.isDefined() ? Optional.of(file.get()) : Optional.empty();
  }
}
