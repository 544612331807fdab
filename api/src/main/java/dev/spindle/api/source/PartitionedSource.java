package dev.spindle.api.source;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Input that can be cut into splits, each of which becomes a partition. The source is serialized
 * for the tasks, so it holds settings rather than connections. A split may be read more than once,
 * and should give the same records each time.
 *
 * @param <S> describes a split, such as a range of keys
 * @param <T> a record
 */
public interface PartitionedSource<S, T> extends Serializable {
  /** Called once, on the driver, when the number of partitions is first needed. */
  List<S> listSplits() throws Exception;

  /** The hosts on which a split is best read. Called on the driver. */
  default List<String> preferredHosts(S split) {
    return List.of();
  }

  /** Called in a task. The stream is closed when it has been read, or else when the task ends. */
  Stream<T> read(S split) throws Exception;

  /** Returns an RDD of this source's records. */
  default JavaRDD<T> toJavaRDD(JavaSparkContext context) {
    return context.sc().<T>create(driver -> UserSource.toRdd(driver.lineage(), this)).toJavaRDD();
  }
}
