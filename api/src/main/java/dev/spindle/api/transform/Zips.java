package dev.spindle.api.transform;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.SharedByTasks;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.function.FlatMapFunction2;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Pairs records by position, with those of another RDD or with numbers. */
public final class Zips {
  private Zips() {}

  public static <A, B> RDD<Tuple2<A, B>> zip(RDD<A> first, RDD<B> second) {
    return first.zipPartitions(second, InStep::new);
  }

  public static <A, B, R> RDD<R> zipPartitions(
      RDD<A> first, RDD<B> second, FlatMapFunction2<Iterator<A>, Iterator<B>, R> function) {
    return first.zipPartitions(
        second,
        (left, right) ->
            Cursor.of(Mapping.returned(function.call(left.asIterator(), right.asIterator()))));
  }

  /** Runs a job to count every partition but the last. */
  public static <T> RDD<Tuple2<T, Long>> withIndex(Driver driver, RDD<T> rdd) {
    long[] starts = new long[rdd.partitionCount()];
    if (starts.length > 1) {
      List<Long> sizes =
          driver.runJob(
              rdd,
              IntStream.range(0, starts.length - 1).toArray(),
              (records, task) -> records.count());
      for (int partition = 1; partition < starts.length; partition++) {
        starts[partition] = starts[partition - 1] + sizes.get(partition - 1);
      }
    }
    return rdd.transform(new NumberFromStarts<>(starts), false);
  }

  public static <T> RDD<Tuple2<T, Long>> withUniqueId(RDD<T> rdd) {
    int count = rdd.partitionCount();
    return rdd.transform(
        (partition, records, task) -> records.map(new Numbering<>(partition, count)), false);
  }

  /** Shared, because it grows with the number of tasks. */
  private static final class NumberFromStarts<T>
      implements RDD.PartitionFunction<T, Tuple2<T, Long>>, SharedByTasks {
    private final long[] starts;

    NumberFromStarts(long[] starts) {
      this.starts = starts;
    }

    @Override
    public Cursor<Tuple2<T, Long>> apply(int partition, Cursor<T> records, RunningTask task) {
      Numbering<T> numbering = new Numbering<>(starts[partition], 1);
      Cursor<Tuple2<T, Long>> numbered = records.map(numbering);
      if (partition == starts.length - 1) {
        return numbered;
      }
      long end = starts[partition + 1];
      return new Cursor<>() {
        @Override
        public @Nullable Object next() throws Exception {
          Object record = numbered.next();
          if (record == END ? numbering.next != end : numbering.next > end) {
            throw new SpindleException(
                "Partition "
                    + partition
                    + " has changed its size since zipWithIndex counted it, so indexes would repeat or be skipped. Checkpoint the RDD first.");
          }
          return record;
        }
      };
    }
  }

  private static final class Numbering<T> implements Mapper<T, Tuple2<T, Long>> {
    private final long step;
    private long next;

    Numbering(long first, long step) {
      this.next = first;
      this.step = step;
    }

    @Override
    public Tuple2<T, Long> call(T record) {
      long number = next;
      next += step;
      return new Tuple2<>(record, number);
    }
  }

  private static final class InStep<A, B> extends Cursor<Tuple2<A, B>> {
    private final Cursor<A> first;
    private final Cursor<B> second;

    InStep(Cursor<A> first, Cursor<B> second) {
      this.first = first;
      this.second = second;
    }

    @Override
    public Object next() throws Exception {
      Object left = first.next();
      Object right = second.next();
      if ((left == END) != (right == END)) {
        throw new SparkException(
            "RDDs can be zipped only if each partition has as many records in both. Join them on zipWithIndex instead.");
      }
      return left == END ? END : new Tuple2<>(left, right);
    }
  }
}
