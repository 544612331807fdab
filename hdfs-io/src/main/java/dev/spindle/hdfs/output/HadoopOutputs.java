package dev.spindle.hdfs.output;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.hdfs.compress.Compression;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Saves RDDs. Each call runs a job, and leaves the configuration that it is given as it was. */
public final class HadoopOutputs {
  private final Driver driver;

  public HadoopOutputs(Driver driver) {
    this.driver = driver;
  }

  /** Writes each record's {@code toString} as a line of UTF-8. */
  public void saveAsTextFile(
      RDD<?> rdd,
      Configuration conf,
      String path,
      @Nullable Class<? extends CompressionCodec> codec)
      throws Exception {
    JobConf job = withPath(conf, path);
    job.setOutputFormat(org.apache.hadoop.mapred.TextOutputFormat.class);
    compressWith(job, codec);
    save(rdd, job, new MapredOutput(new TextWriter()));
  }

  /** Writes sequence files whose values are Java-serialized arrays of records. */
  public void saveAsObjectFile(RDD<?> rdd, Configuration conf, String path) throws Exception {
    RDD<Tuple2<NullWritable, BytesWritable>> batches =
        rdd.transform(
            (partition, records, task) -> new ObjectBatches(records, task.codecs()), false);
    saveAsHadoopFile(
        batches,
        conf,
        path,
        NullWritable.class,
        BytesWritable.class,
        SequenceFileOutputFormat.class,
        null);
  }

  /** Writes files with a {@code mapred} OutputFormat. */
  public <K, V> void saveAsHadoopFile(
      RDD<Tuple2<K, V>> rdd,
      Configuration conf,
      String path,
      Class<?> key,
      Class<?> value,
      Class<?> format,
      @Nullable Class<? extends CompressionCodec> codec)
      throws Exception {
    JobConf job = withPath(conf, path);
    job.setOutputKeyClass(key);
    job.setOutputValueClass(value);
    job.setClass("mapred.output.format.class", format, org.apache.hadoop.mapred.OutputFormat.class);
    compressWith(job, codec);
    save(rdd, job, MapredOutput.ofPairs());
  }

  /** Writes with the {@code mapred} OutputFormat that the configuration names. */
  public <K, V> void saveAsHadoopDataset(RDD<Tuple2<K, V>> rdd, Configuration conf)
      throws Exception {
    save(rdd, HadoopConfigurations.snapshot(conf), MapredOutput.ofPairs());
  }

  /** Writes files with a {@code mapreduce} OutputFormat. */
  public <K, V> void saveAsNewApiHadoopFile(
      RDD<Tuple2<K, V>> rdd,
      Configuration conf,
      String path,
      Class<?> key,
      Class<?> value,
      Class<?> format)
      throws Exception {
    JobConf job = withPath(conf, path);
    job.setOutputKeyClass(key);
    job.setOutputValueClass(value);
    job.setClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, format, OutputFormat.class);
    save(rdd, job, new MapreduceOutput());
  }

  /** Writes with the {@code mapreduce} OutputFormat that the configuration names. */
  public <K, V> void saveAsNewApiHadoopDataset(RDD<Tuple2<K, V>> rdd, Configuration conf)
      throws Exception {
    save(rdd, HadoopConfigurations.snapshot(conf), new MapreduceOutput());
  }

  private void save(RDD<?> rdd, JobConf conf, OutputApi api) throws Exception {
    // A sequence file names its codec's class, which other readers must have.
    if (FileOutputFormat.getCompressOutput(conf) && api.writesText(conf)) {
      FileOutputFormat.setOutputCompressorClass(
          conf,
          Compression.forWholeFiles(
              FileOutputFormat.getOutputCompressorClass(conf, GzipCodec.class)));
    }
    new OutputJob(driver, conf, api).run(rdd);
  }

  private static JobConf withPath(Configuration conf, String path) throws IOException {
    JobConf job = HadoopConfigurations.snapshot(conf);
    job.set(
        org.apache.hadoop.mapreduce.lib.output.FileOutputFormat.OUTDIR,
        FileSystems.qualify(path, job).toString());
    return job;
  }

  private static void compressWith(JobConf job, @Nullable Class<? extends CompressionCodec> codec) {
    if (codec != null) {
      FileOutputFormat.setOutputCompressorClass(job, codec);
      SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK);
    }
  }
}
