package org.apache.spark.api.java;

import dev.spindle.api.context.ClassJars;
import dev.spindle.api.context.JobLabels;
import dev.spindle.executor.settings.ExecutorSettings;
import java.io.Closeable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.ReadOnlySparkConf;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Where a Java program starts: it makes RDDs from lists and files. A path may be a folder, a glob
 * or a list with commas. Thread-safe.
 */
public class JavaSparkContext implements Closeable {
  private final SparkContext sc;

  public JavaSparkContext(SparkContext sc) {
    this.sc = sc;
  }

  public JavaSparkContext() {
    this(new SparkContext());
  }

  public JavaSparkContext(SparkConf conf) {
    this(new SparkContext(conf));
  }

  public JavaSparkContext(String master, String appName) {
    this(new SparkContext(master, appName));
  }

  public JavaSparkContext(String master, String appName, SparkConf conf) {
    this(new SparkContext(master, appName, conf));
  }

  public JavaSparkContext(
      String master, String appName, @Nullable String sparkHome, String jarFile) {
    this(master, appName, sparkHome, new String[] {jarFile});
  }

  public JavaSparkContext(
      String master, String appName, @Nullable String sparkHome, String[] jars) {
    this(master, appName, sparkHome, jars, Map.of());
  }

  public JavaSparkContext(
      String master,
      String appName,
      @Nullable String sparkHome,
      String[] jars,
      Map<String, String> environment) {
    this(master, appName, confWith(sparkHome, jars, environment));
  }

  public static JavaSparkContext fromSparkContext(SparkContext sc) {
    return new JavaSparkContext(sc);
  }

  public static SparkContext toSparkContext(JavaSparkContext context) {
    return context.sc;
  }

  /** Returns the path of the class's jar, or nothing if it did not come from one. */
  public static String[] jarOfClass(Class<?> type) {
    return ClassJars.of(type).stream().toArray(String[]::new);
  }

  public static String[] jarOfObject(Object object) {
    return jarOfClass(object.getClass());
  }

  public SparkContext sc() {
    return sc;
  }

  public JavaSparkStatusTracker statusTracker() {
    return new JavaSparkStatusTracker(sc);
  }

  public List<String> jars() {
    return sc.driver().settings().get(ExecutorSettings.JARS);
  }

  public Optional<String> getSparkHome() {
    return Optional.ofNullable(
        sc.conf().getAllAsJavaMap().getOrDefault("spark.home", System.getenv("SPARK_HOME")));
  }

  public <T> JavaRDD<T> parallelize(List<T> records) {
    return parallelize(records, defaultParallelism());
  }

  /** Takes a copy of the list, but not of its elements. */
  public <T> JavaRDD<T> parallelize(List<T> records, int numSlices) {
    return new JavaRDD<>(sc.create(driver -> driver.lineage().parallelize(records, numSlices)));
  }

  public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> pairs) {
    return parallelizePairs(pairs, defaultParallelism());
  }

  public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> pairs, int numSlices) {
    return JavaPairRDD.fromJavaRDD(parallelize(pairs, numSlices));
  }

  public JavaDoubleRDD parallelizeDoubles(List<Double> values) {
    return parallelizeDoubles(values, defaultParallelism());
  }

  public JavaDoubleRDD parallelizeDoubles(List<Double> values, int numSlices) {
    return JavaDoubleRDD.of(parallelize(values, numSlices).rdd());
  }

  /** Returns an RDD with no partitions. */
  public <T> JavaRDD<T> emptyRDD() {
    return new JavaRDD<>(sc.<T>emptyRDD(null));
  }

  @SuppressWarnings("unchecked") // The array is only read.
  public <T> JavaRDD<T> union(JavaRDD<T>... rdds) {
    return new JavaRDD<>(unionOf(Arrays.asList(rdds)));
  }

  @SuppressWarnings("unchecked") // The array is only read.
  public <K, V> JavaPairRDD<K, V> union(JavaPairRDD<K, V>... rdds) {
    return new JavaPairRDD<>(unionOf(Arrays.asList(rdds)));
  }

  public JavaDoubleRDD union(JavaDoubleRDD... rdds) {
    return JavaDoubleRDD.of(unionOf(Arrays.asList(rdds)));
  }

  public JavaRDD<String> textFile(String path) {
    return textFile(path, defaultMinPartitions());
  }

  /**
   * Returns the lines of files, which may be compressed. Bytes that are not valid text fail the
   * job.
   */
  public JavaRDD<String> textFile(String path, int minPartitions) {
    return new JavaRDD<>(sc.textFile(path, minPartitions));
  }

  public JavaPairRDD<String, String> wholeTextFiles(String path) {
    return wholeTextFiles(path, defaultMinPartitions());
  }

  /** Returns each file's path with its text. */
  public JavaPairRDD<String, String> wholeTextFiles(String path, int minPartitions) {
    return new JavaPairRDD<>(sc.create(driver -> sc.hadoop().wholeTexts(path, minPartitions)));
  }

  public JavaPairRDD<String, PortableDataStream> binaryFiles(String path) {
    return binaryFiles(path, defaultMinPartitions());
  }

  /** Returns each file's path with a handle that reads it when asked to. */
  public JavaPairRDD<String, PortableDataStream> binaryFiles(String path, int minPartitions) {
    return new JavaPairRDD<>(sc.create(driver -> sc.hadoop().binaryFiles(path, minPartitions)));
  }

  /** Cuts files into records of a fixed length. */
  public JavaRDD<byte[]> binaryRecords(String path, int recordLength) {
    return new JavaRDD<>(sc.create(driver -> sc.hadoop().binaryRecords(path, recordLength)));
  }

  public <T> JavaRDD<T> objectFile(String path) {
    return objectFile(path, defaultMinPartitions());
  }

  public <T> JavaRDD<T> objectFile(String path, int minPartitions) {
    return new JavaRDD<>(sc.create(driver -> sc.hadoop().objects(path, minPartitions)));
  }

  /** Reads the folder that {@code getCheckpointFile} names. */
  public <T> JavaRDD<T> checkpointFile(String path) {
    return new JavaRDD<>(sc.create(driver -> sc.hadoop().checkpoint(path)));
  }

  public <K, V> JavaPairRDD<K, V> sequenceFile(
      String path, Class<K> keyClass, Class<V> valueClass) {
    return sequenceFile(path, keyClass, valueClass, defaultMinPartitions());
  }

  public <K, V> JavaPairRDD<K, V> sequenceFile(
      String path, Class<K> keyClass, Class<V> valueClass, int minPartitions) {
    return new JavaPairRDD<>(sc.create(driver -> sc.hadoop().sequenceFile(path, minPartitions)));
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopFile(
      String path, Class<F> inputFormatClass, Class<K> keyClass, Class<V> valueClass) {
    return hadoopFile(path, inputFormatClass, keyClass, valueClass, defaultMinPartitions());
  }

  /** Returns a {@link JavaHadoopRDD}. */
  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopFile(
      String path,
      Class<F> inputFormatClass,
      Class<K> keyClass,
      Class<V> valueClass,
      int minPartitions) {
    return JavaHadoopRDD.of(
        sc.create(driver -> sc.hadoop().file(path, inputFormatClass, minPartitions)));
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopRDD(
      JobConf conf, Class<F> inputFormatClass, Class<K> keyClass, Class<V> valueClass) {
    return hadoopRDD(conf, inputFormatClass, keyClass, valueClass, defaultMinPartitions());
  }

  /** Returns a {@link JavaHadoopRDD}. */
  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopRDD(
      JobConf conf,
      Class<F> inputFormatClass,
      Class<K> keyClass,
      Class<V> valueClass,
      int minPartitions) {
    return JavaHadoopRDD.of(
        sc.create(driver -> sc.hadoop().dataset(conf, inputFormatClass, minPartitions)));
  }

  /** Returns a {@link JavaNewHadoopRDD}. */
  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      JavaPairRDD<K, V> newAPIHadoopFile(
          String path,
          Class<F> inputFormatClass,
          Class<K> keyClass,
          Class<V> valueClass,
          Configuration conf) {
    return JavaNewHadoopRDD.of(
        sc.create(driver -> sc.hadoop().newApiFile(path, inputFormatClass, conf)));
  }

  /** Returns a {@link JavaNewHadoopRDD}. */
  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      JavaPairRDD<K, V> newAPIHadoopRDD(
          Configuration conf, Class<F> inputFormatClass, Class<K> keyClass, Class<V> valueClass) {
    return JavaNewHadoopRDD.of(
        sc.create(driver -> sc.hadoop().newApiDataset(conf, inputFormatClass)));
  }

  /** The value is copied at once, so later changes to it do not reach the tasks. */
  public <T> Broadcast<T> broadcast(T value) {
    return sc.broadcast(value, null);
  }

  public Map<Integer, JavaRDD<?>> getPersistentRDDs() {
    Map<Integer, JavaRDD<?>> byId = new TreeMap<>();
    sc.driver()
        .storage()
        .persistedRdds()
        .forEach(rdd -> byId.put(rdd.id(), new RDD<>(sc, rdd).toJavaRDD()));
    return byId;
  }

  public Optional<String> getCheckpointDir() {
    return Optional.ofNullable(sc.hadoop().checkpointFolder());
  }

  public void setJobGroup(String groupId, @Nullable String description) {
    sc.setJobGroup(groupId, description, false);
  }

  public Set<String> getJobTags() {
    return JobLabels.tags(sc.driver().localProperties());
  }

  public SparkEnv env() {
    return sc.env();
  }

  public SparkConf getConf() {
    return sc.getConf();
  }

  public ReadOnlySparkConf getReadOnlyConf() {
    return sc.getReadOnlyConf();
  }

  public Boolean isLocal() {
    return sc.isLocal();
  }

  public String sparkUser() {
    return sc.sparkUser();
  }

  public String master() {
    return sc.master();
  }

  public String appName() {
    return sc.appName();
  }

  public Long startTime() {
    return sc.startTime();
  }

  public String version() {
    return sc.version();
  }

  public Integer defaultParallelism() {
    return sc.defaultParallelism();
  }

  public Integer defaultMinPartitions() {
    return sc.defaultMinPartitions();
  }

  public Configuration hadoopConfiguration() {
    return sc.hadoopConfiguration();
  }

  public void addFile(String path) {
    sc.addFile(path);
  }

  public void addFile(String path, boolean recursive) {
    sc.addFile(path, recursive);
  }

  public void addJar(String path) {
    sc.addJar(path);
  }

  public void setCheckpointDir(String directory) {
    sc.setCheckpointDir(directory);
  }

  public void setLogLevel(String level) {
    sc.setLogLevel(level);
  }

  public void setCallSite(String site) {
    sc.setCallSite(site);
  }

  public void clearCallSite() {
    sc.clearCallSite();
  }

  public void setLocalProperty(String key, @Nullable String value) {
    sc.setLocalProperty(key, value);
  }

  public @Nullable String getLocalProperty(String key) {
    return sc.getLocalProperty(key);
  }

  public void setJobDescription(@Nullable String description) {
    sc.setJobDescription(description);
  }

  public void setJobGroup(String groupId, @Nullable String description, boolean interruptOnCancel) {
    sc.setJobGroup(groupId, description, interruptOnCancel);
  }

  public void clearJobGroup() {
    sc.clearJobGroup();
  }

  public void setInterruptOnCancel(boolean interruptOnCancel) {
    sc.setInterruptOnCancel(interruptOnCancel);
  }

  public void addJobTag(String tag) {
    sc.addJobTag(tag);
  }

  public void removeJobTag(String tag) {
    sc.removeJobTag(tag);
  }

  public void clearJobTags() {
    sc.clearJobTags();
  }

  public void cancelJobGroup(String groupId) {
    sc.cancelJobGroup(groupId);
  }

  public void cancelJobGroup(String groupId, String reason) {
    sc.cancelJobGroup(groupId, reason);
  }

  public void cancelJobsWithTag(String tag) {
    sc.cancelJobsWithTag(tag);
  }

  public void cancelJobsWithTag(String tag, String reason) {
    sc.cancelJobsWithTag(tag, reason);
  }

  public void cancelAllJobs() {
    sc.cancelAllJobs();
  }

  public void stop() {
    sc.stop();
  }

  public void stop(int exitCode) {
    sc.stop(exitCode);
  }

  @Override
  public void close() {
    stop();
  }

  private <T> RDD<T> unionOf(List<? extends JavaRDDLike<T, ?>> rdds) {
    return sc.create(
        driver -> driver.lineage().union(rdds.stream().map(each -> each.rdd().engine()).toList()));
  }

  private static SparkConf confWith(
      @Nullable String sparkHome, String @Nullable [] jars, Map<String, String> environment) {
    SparkConf conf = new SparkConf();
    if (sparkHome != null) {
      conf.setSparkHome(sparkHome);
    }
    if (jars != null && jars.length > 0) {
      conf.setJars(jars);
    }
    environment.forEach(conf::setExecutorEnv);
    return conf;
  }
}
