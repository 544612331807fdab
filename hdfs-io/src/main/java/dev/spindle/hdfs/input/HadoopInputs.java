package dev.spindle.hdfs.input;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.Lineage;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.Source;
import dev.spindle.core.lineage.SourceRDD;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.task.RunningTask;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.conf.SharedConfiguration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import scala.Tuple2;

/**
 * Makes RDDs from Hadoop's file systems and formats. Each call copies the configuration; the input
 * is listed when its partitions are first needed. {@code paths} is a comma-separated list of files,
 * folders and globs.
 */
public final class HadoopInputs {
  private final Lineage lineage;
  private final Settings settings;

  public HadoopInputs(Lineage lineage, Settings settings) {
    this.lineage = lineage;
    this.settings = settings;
  }

  public RDD<String> textFile(Configuration conf, String paths, int minPartitions) {
    return named(paths, new TextSource(input(conf), paths, minPartitions));
  }

  /** Returns each file's path and content. */
  public RDD<Tuple2<String, String>> wholeTextFiles(
      Configuration conf, String paths, int minPartitions) {
    return named(paths, WholeFileSource.text(input(conf), paths, minPartitions));
  }

  /**
   * Returns each file's path and a handle to read it with, in partitions sized for {@code
   * parallelism} tasks.
   */
  public RDD<Tuple2<String, BinaryFile>> binaryFiles(
      Configuration conf, String paths, int parallelism) {
    return named(paths, WholeFileSource.binary(input(conf), paths, parallelism));
  }

  public RDD<byte[]> binaryRecords(Configuration conf, String paths, int recordLength) {
    return named(paths, new FixedLengthSource(input(conf), paths, recordLength));
  }

  public <K, V> HadoopRDD<K, V> sequenceFile(Configuration conf, String paths, int minPartitions) {
    return hadoopFile(conf, paths, CheckedSequenceFormat.class, minPartitions);
  }

  /** Reads sequence files whose values are Java-serialized arrays of records. */
  public <T> RDD<T> objectFile(Configuration conf, String paths, int minPartitions) {
    return this.<NullWritable, BytesWritable>sequenceFile(conf, paths, minPartitions)
        .transform(
            (partition, batches, task) -> batches.flatMap(batch -> readBatch(batch._2(), task)),
            false);
  }

  /** Reads files with a {@code mapred} InputFormat. */
  public <K, V> HadoopRDD<K, V> hadoopFile(
      Configuration conf, String paths, Class<?> format, int minPartitions) {
    return new HadoopRDD<>(lineage, input(conf), new MapredInput(format, minPartitions), paths);
  }

  /** Reads what the configuration names with a {@code mapred} InputFormat. */
  public <K, V> HadoopRDD<K, V> hadoopRDD(Configuration conf, Class<?> format, int minPartitions) {
    return new HadoopRDD<>(lineage, input(conf), new MapredInput(format, minPartitions), null);
  }

  /** Reads files with a {@code mapreduce} InputFormat. */
  public <K, V> HadoopRDD<K, V> newApiHadoopFile(
      Configuration conf, String paths, Class<?> format) {
    return new HadoopRDD<>(lineage, input(conf), new MapreduceInput(format), paths);
  }

  /** Reads what the configuration names with a {@code mapreduce} InputFormat. */
  public <K, V> HadoopRDD<K, V> newApiHadoopRDD(Configuration conf, Class<?> format) {
    return new HadoopRDD<>(lineage, input(conf), new MapreduceInput(format), null);
  }

  private Input input(Configuration conf) {
    return new Input(settings, new SharedConfiguration(HadoopConfigurations.snapshot(conf)));
  }

  private <S, T> RDD<T> named(String name, Source<S, T> source) {
    RDD<T> rdd = new SourceRDD<>(lineage, source);
    rdd.setName(name);
    return rdd;
  }

  private static <T> Iterator<T> readBatch(BytesWritable batch, RunningTask task) {
    Object array =
        requireNonNull(
            JavaSerialization.deserialize(batch.copyBytes(), task.services().classLoader()));
    if (array instanceof Object[] objects) {
      return Unchecked.cast(Arrays.asList(objects).iterator());
    }
    // Scala programs write arrays of primitives too.
    return IntStream.range(0, java.lang.reflect.Array.getLength(array))
        .mapToObj(index -> Unchecked.<T>cast(java.lang.reflect.Array.get(array, index)))
        .iterator();
  }
}
