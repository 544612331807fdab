package dev.spindle.core.lineage;

import dev.spindle.core.pipeline.Cursor;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One partition for each pair of the parents' partitions. */
final class Cartesian<A, B> extends Recipe<Tuple2<A, B>> {
  Cartesian(RDD<A> first, RDD<B> second) {
    super(narrow(List.of(first, second)));
  }

  @Override
  int countPartitions() {
    return Math.multiplyExact(parent(0).partitionCount(), parent(1).partitionCount());
  }

  @Override
  void visitInputs(int partition, InputVisitor visitor) {
    visitor.visit(parent(0), partition / parent(1).partitionCount());
    visitor.visit(parent(1), partition % parent(1).partitionCount());
  }

  @Override
  Operator<Tuple2<A, B>> operator() {
    int firstId = parent(0).id();
    int secondId = parent(1).id();
    int secondCount = parent(1).partitionCount();
    return (partition, evaluation) -> {
      Cursor<A> firsts = evaluation.open(firstId, partition / secondCount);
      RepeatedPartition<B> seconds =
          new RepeatedPartition<>(
              () -> evaluation.open(secondId, partition % secondCount), evaluation.task());
      return releasingAtEnd(firsts, seconds)
          .flatMap(first -> seconds.open().map(second -> new Tuple2<>(first, second)).asIterator());
    };
  }

  private static <A> Cursor<A> releasingAtEnd(Cursor<A> firsts, RepeatedPartition<?> seconds) {
    return new Cursor<>() {
      @Override
      public @Nullable Object next() throws Exception {
        Object first = firsts.next();
        if (first == END) {
          seconds.release();
        }
        return first;
      }
    };
  }
}
