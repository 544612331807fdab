package dev.spindle.core.lineage;

import dev.spindle.core.function.Mapper;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.util.Iterator;

/**
 * The record-wise transformations. Classes rather than lambdas, because each task deserializes
 * them.
 */
final class Steps {
  private Steps() {}

  record MapStep<T, R>(Mapper<? super T, ? extends R> function)
      implements RDD.PartitionFunction<T, R> {
    @Override
    public Cursor<R> apply(int partition, Cursor<T> records, RunningTask task) {
      return records.map(function);
    }
  }

  record FilterStep<T>(Mapper<? super T, Boolean> function) implements RDD.PartitionFunction<T, T> {
    @Override
    public Cursor<T> apply(int partition, Cursor<T> records, RunningTask task) {
      return records.filter(function);
    }
  }

  record FlatMapStep<T, R>(Mapper<? super T, ? extends Iterator<? extends R>> function)
      implements RDD.PartitionFunction<T, R> {
    @Override
    public Cursor<R> apply(int partition, Cursor<T> records, RunningTask task) {
      return records.flatMap(function);
    }
  }
}
