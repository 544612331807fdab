package dev.spindle.core.lineage;

import dev.spindle.core.pipeline.Cursor;
import java.util.List;

/** Each partition is the partitions of that number in parents that share a partitioner. */
final class AlignedUnion<T> extends Recipe<T> {
  AlignedUnion(List<RDD<?>> parents) {
    super(narrow(parents));
  }

  @Override
  Operator<T> operator() {
    int[] parentIds = parentIds();
    return (partition, evaluation) ->
        Cursor.concat(parentIds.length, parent -> evaluation.open(parentIds[parent], partition));
  }
}
