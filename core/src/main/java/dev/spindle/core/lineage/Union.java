package dev.spindle.core.lineage;

import java.util.Arrays;
import java.util.List;

/** The parents' partitions, one parent after another. */
final class Union<T> extends Recipe<T> {
  /** For each parent, the number of partitions up to and including its own. */
  private int[] ends = new int[0];

  Union(List<RDD<?>> parents) {
    super(narrow(parents));
  }

  @Override
  int countPartitions() {
    ends =
        dependencies().stream()
            .mapToInt(dependency -> dependency.parent().partitionCount())
            .toArray();
    Arrays.parallelPrefix(ends, Math::addExact);
    return ends.length == 0 ? 0 : ends[ends.length - 1];
  }

  @Override
  void visitInputs(int partition, InputVisitor visitor) {
    int owner = owner(ends, partition);
    visitor.visit(parent(owner), partition - start(ends, owner));
  }

  @Override
  Operator<T> operator() {
    int[] parentIds = parentIds();
    int[] parentEnds = ends;
    return (partition, evaluation) -> {
      int owner = owner(parentEnds, partition);
      return evaluation.open(parentIds[owner], partition - start(parentEnds, owner));
    };
  }

  private static int start(int[] ends, int parent) {
    return parent == 0 ? 0 : ends[parent - 1];
  }

  private static int owner(int[] ends, int partition) {
    int found = Arrays.binarySearch(ends, partition + 1);
    int owner = found < 0 ? -found - 1 : found;
    while (start(ends, owner) > partition) { // Parents without partitions repeat an end.
      owner--;
    }
    return owner;
  }
}
