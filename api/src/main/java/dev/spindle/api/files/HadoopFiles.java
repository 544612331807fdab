package dev.spindle.api.files;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.api.transform.Mapping;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.function.Merger;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.SourceRDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.hdfs.checkpoint.Checkpoints;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.input.HadoopInputs;
import dev.spindle.hdfs.input.HadoopSplit;
import dev.spindle.hdfs.output.HadoopOutputs;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.input.PortableDataStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Reads, writes and checkpoints with one context's Hadoop configuration. Thread-safe. */
public final class HadoopFiles {
  private final Driver driver;
  private final Configuration configuration;
  private final HadoopInputs inputs;
  private final HadoopOutputs outputs;

  /** One for each checkpoint folder that was set, the current one first. */
  private final List<Checkpoints> checkpoints = new CopyOnWriteArrayList<>();

  public HadoopFiles(Driver driver) {
    this.driver = driver;
    configuration = HadoopConfigurations.create(driver.settings());
    inputs = new HadoopInputs(driver.lineage(), driver.settings());
    outputs = new HadoopOutputs(driver);
  }

  public Configuration configuration() {
    return configuration;
  }

  public String user() throws IOException {
    return UserGroupInformation.getCurrentUser().getShortUserName();
  }

  public void addFile(String path, boolean recursive) {
    new FileAdder(driver.files(), configuration, false).add(path, recursive);
  }

  public void addJar(String path) {
    new FileAdder(driver.files(), configuration, true).add(path, false);
  }

  public RDD<String> text(String paths, int minPartitions) {
    return inputs.textFile(configuration, paths, minPartitions);
  }

  public RDD<Tuple2<String, String>> wholeTexts(String paths, int minPartitions) {
    return inputs.wholeTextFiles(configuration, paths, minPartitions);
  }

  public RDD<Tuple2<String, PortableDataStream>> binaryFiles(String paths, int minPartitions) {
    return inputs
        .binaryFiles(configuration, paths, Math.max(minPartitions, driver.defaultParallelism()))
        .map(file -> new Tuple2<>(file._1(), new PortableDataStream(file._2())));
  }

  public RDD<byte[]> binaryRecords(String paths, int recordLength) {
    return inputs.binaryRecords(configuration, paths, recordLength);
  }

  public <T> RDD<T> objects(String paths, int minPartitions) {
    return inputs.objectFile(configuration, paths, minPartitions);
  }

  public <K, V> RDD<Tuple2<K, V>> sequenceFile(String paths, int minPartitions) {
    return inputs.<K, V>sequenceFile(configuration, paths, minPartitions);
  }

  public <K, V> RDD<Tuple2<K, V>> file(String paths, Class<?> format, int minPartitions) {
    return inputs.<K, V>hadoopFile(configuration, paths, format, minPartitions);
  }

  public <K, V> RDD<Tuple2<K, V>> dataset(JobConf job, Class<?> format, int minPartitions) {
    return inputs.<K, V>hadoopRDD(job, format, minPartitions);
  }

  public <K, V> RDD<Tuple2<K, V>> newApiFile(String paths, Class<?> format, Configuration job) {
    return inputs.<K, V>newApiHadoopFile(job, paths, format);
  }

  public <K, V> RDD<Tuple2<K, V>> newApiDataset(Configuration job, Class<?> format) {
    return inputs.<K, V>newApiHadoopRDD(job, format);
  }

  /** The RDD must come from an InputFormat whose splits are of the type {@code S}. */
  public static <S, T, R> RDD<R> withSplits(
      RDD<T> rdd, Merger<S, Iterator<T>, Iterator<R>> function) {
    return Unchecked.<SourceRDD<HadoopSplit, T>>cast(rdd)
        .transformWithSplit(
            (split, records, task) ->
                Cursor.of(
                    Mapping.returned(
                        function.call(
                            Unchecked.<S>cast(split.inputSplit(task)), records.asIterator()))));
  }

  public void saveText(RDD<?> rdd, String path, @Nullable Class<? extends CompressionCodec> codec)
      throws Exception {
    outputs.saveAsTextFile(rdd, configuration, path, codec);
  }

  public void saveObjects(RDD<?> rdd, String path) throws Exception {
    outputs.saveAsObjectFile(rdd, configuration, path);
  }

  /** Without a {@code job} the context's configuration serves. */
  public <K, V> void saveFile(
      RDD<Tuple2<K, V>> pairs,
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<?> format,
      @Nullable JobConf job,
      @Nullable Class<? extends CompressionCodec> codec)
      throws Exception {
    outputs.saveAsHadoopFile(
        pairs, job == null ? configuration : job, path, keyClass, valueClass, format, codec);
  }

  public <K, V> void saveDataset(RDD<Tuple2<K, V>> pairs, JobConf job) throws Exception {
    outputs.saveAsHadoopDataset(pairs, job);
  }

  public <K, V> void saveNewApiFile(
      RDD<Tuple2<K, V>> pairs,
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<?> format,
      Configuration job)
      throws Exception {
    outputs.saveAsNewApiHadoopFile(pairs, job, path, keyClass, valueClass, format);
  }

  public <K, V> void saveNewApiDataset(RDD<Tuple2<K, V>> pairs, Configuration job)
      throws Exception {
    outputs.saveAsNewApiHadoopDataset(pairs, job);
  }

  public void setCheckpointFolder(String folder) {
    checkpoints.add(
        0, SparkErrors.translating(() -> new Checkpoints(driver, configuration, folder)));
  }

  public @Nullable String checkpointFolder() {
    return checkpoints.isEmpty() ? null : checkpoints.get(0).folder();
  }

  public <T> void markForCheckpoint(RDD<T> rdd) {
    if (checkpoints.isEmpty()) {
      throw SparkErrors.fail("There is no folder for checkpoints. Call setCheckpointDir first.");
    }
    rdd.markForCheckpoint(checkpoints.get(0)::save);
  }

  public @Nullable String checkpointFile(RDD<?> rdd) {
    return checkpoints.stream()
        .flatMap(each -> each.folderOf(rdd).stream())
        .findFirst()
        .orElse(null);
  }

  public <T> RDD<T> checkpoint(String folder) {
    return Checkpoints.open(driver.lineage(), configuration, folder);
  }
}
