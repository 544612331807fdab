package dev.spindle.core.lineage;

import dev.spindle.core.shuffle.Aggregation;
import dev.spindle.core.shuffle.ShuffleSpec;
import dev.spindle.core.storage.ResultRoute;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.core.task.PartitionAction;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A stage's operators by RDD id, and what its tasks do with the last one's records. Each task
 * deserializes its own, so that no two share a user's function object.
 *
 * @param firstCachedHere the RDDs whose blocks nobody holds yet, and no two tasks of the stage
 *     share
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and as long as the stage is deep.
public record StagePlan(
    int lastRddId,
    int[] rddIds,
    Operator<?>[] operators,
    StorageLevel[] storageLevels,
    BitSet firstCachedHere,
    Goal goal)
    implements Serializable {
  /** What a task does with its records. */
  public sealed interface Goal extends Serializable {}

  /** Returns a value to the driver, or if that is a cursor, its records. */
  public record Result(PartitionAction<?, ?> action, ResultRoute route) implements Goal {}

  /** Writes a map output. */
  public record MapOutput(ShuffleSpec shuffle, @Nullable Aggregation<?, ?> mapSide)
      implements Goal {}

  /** The index into the arrays, which are sorted by id. */
  int indexOf(int rddId) {
    return Arrays.binarySearch(rddIds, rddId);
  }
}
