package dev.spindle.core.lineage;

import dev.spindle.core.pipeline.Cursor;
import java.util.List;

/** Each partition is an even run of the parent's. */
final class Coalesce<T> extends Recipe<T> {
  private final int atMost;

  Coalesce(RDD<T> parent, int atMost) {
    super(List.of(new NarrowDependency(parent)));
    this.atMost = atMost;
  }

  @Override
  int countPartitions() {
    return Math.min(atMost, parent(0).partitionCount());
  }

  @Override
  void visitInputs(int partition, InputVisitor visitor) {
    Runs<T> runs = operator();
    for (int input = runs.start(partition); input < runs.start(partition + 1); input++) {
      visitor.visit(parent(0), input);
    }
  }

  @Override
  Runs<T> operator() {
    return new Runs<>(parent(0).id(), parent(0).partitionCount(), countPartitions());
  }

  record Runs<T>(int parentId, int parentCount, int count) implements Operator<T> {
    int start(int partition) {
      return (int) ((long) partition * parentCount / count);
    }

    @Override
    public Cursor<T> open(int partition, Evaluation evaluation) {
      int start = start(partition);
      return Cursor.concat(
          start(partition + 1) - start, offset -> evaluation.open(parentId, start + offset));
    }
  }
}
