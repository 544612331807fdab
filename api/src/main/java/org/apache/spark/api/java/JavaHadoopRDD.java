package org.apache.spark.api.java;

import dev.spindle.api.files.HadoopFiles;
import java.util.Iterator;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** The records of an InputFormat of Hadoop's {@code mapred} API. */
public class JavaHadoopRDD<K, V> extends JavaPairRDD<K, V> {
  private JavaHadoopRDD(RDD<Tuple2<K, V>> rdd) {
    super(rdd);
  }

  static <K, V> JavaPairRDD<K, V> of(RDD<Tuple2<K, V>> rdd) {
    return new JavaHadoopRDD<>(rdd);
  }

  /**
   * Like {@code mapPartitions}, with the split that the partition was read from. There is no
   * partitioner to preserve.
   */
  public <R> JavaRDD<R> mapPartitionsWithInputSplit(
      Function2<InputSplit, Iterator<Tuple2<K, V>>, Iterator<R>> function,
      boolean preservesPartitioning) {
    return new JavaRDD<>(rdd().derive(rdd -> HadoopFiles.withSplits(rdd, function)));
  }
}
