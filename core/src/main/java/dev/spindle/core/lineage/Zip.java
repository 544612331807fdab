package dev.spindle.core.lineage;

import java.util.List;

/** Each partition is a function of two parents' partitions of the same number. */
final class Zip<A, B, R> extends Recipe<R> {
  private final RDD.ZipFunction<A, B, R> function;

  Zip(RDD<A> first, RDD<B> second, RDD.ZipFunction<A, B, R> function) {
    super(narrow(List.of(first, second)));
    this.function = function;
  }

  @Override
  int countPartitions() {
    int first = parent(0).partitionCount();
    int second = parent(1).partitionCount();
    if (first != second) {
      throw new IllegalArgumentException(
          "RDDs can be zipped only if they have as many partitions, but these have %d and %d."
              .formatted(first, second));
    }
    return first;
  }

  @Override
  Operator<R> operator() {
    int firstId = parent(0).id();
    int secondId = parent(1).id();
    RDD.ZipFunction<A, B, R> zip = function;
    return (partition, evaluation) ->
        zip.apply(evaluation.open(firstId, partition), evaluation.open(secondId, partition));
  }
}
