package dev.spindle.core.lineage;

import dev.spindle.core.pipeline.Cursor;
import java.util.List;

/** Each partition is a function of the parent's partition of the same number. */
final class Transform<T, R> extends Recipe<R> {
  private final RDD.PartitionFunction<T, R> function;

  Transform(RDD<T> parent, RDD.PartitionFunction<T, R> function) {
    super(List.of(new NarrowDependency(parent)));
    this.function = function;
  }

  @Override
  Operator<R> operator() {
    return new Apply<>(parent(0).id(), function);
  }

  private record Apply<T, R>(int parentId, RDD.PartitionFunction<T, R> function)
      implements Operator<R> {
    @Override
    public Cursor<R> open(int partition, Evaluation evaluation) throws Exception {
      return function.apply(partition, evaluation.open(parentId, partition), evaluation.task());
    }
  }
}
