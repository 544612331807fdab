package dev.spindle.core.lineage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.shuffle.IndexShuffleBlockResolver;
import dev.spindle.core.shuffle.ShuffleReader;
import dev.spindle.core.shuffle.ShuffleSpec;
import dev.spindle.core.storage.BlockManager;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.core.task.RunningTask;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the RDDs of a plan within one task, through the cache where they are marked for it. */
public final class Evaluation {
  private final StagePlan plan;
  private final Map<Long, Object> splits;
  private final Map<Integer, MapLocations> mapLocations;
  private final RunningTask task;
  private final BlockManager blocks;
  private final IndexShuffleBlockResolver shuffleFiles;
  private long opening;

  public Evaluation(
      StagePlan plan,
      byte[] input,
      Map<Integer, MapLocations> mapLocations,
      RunningTask task,
      BlockManager blocks,
      IndexShuffleBlockResolver shuffleFiles) {
    this.plan = plan;
    this.splits = TaskInputs.decode(input, task.codecs());
    this.mapLocations = mapLocations;
    this.task = task;
    this.blocks = blocks;
    this.shuffleFiles = shuffleFiles;
  }

  /** Opens the task's partition of the stage's last RDD. */
  public <T> Cursor<T> open() throws Exception {
    return open(plan.lastRddId(), task.partition());
  }

  <T> Cursor<T> open(int rddId, int partition) throws Exception {
    int index = plan.indexOf(rddId);
    StorageLevel level = plan.storageLevels()[index];
    boolean mayHaveHolders = task.attemptNumber() > 0 || !plan.firstCachedHere().get(index);
    return level.caches()
        ? blocks.getOrCompute(
            BlockId.ofPartition(rddId, partition),
            level,
            mayHaveHolders,
            task,
            () -> compute(rddId, partition))
        : compute(rddId, partition);
  }

  /** The split of the partition being opened. An operator asks before it opens a parent. */
  @Nullable Object split() {
    return splits.get(opening);
  }

  ShuffleReader shuffle(ShuffleSpec spec, int reducer) {
    return ShuffleReader.open(
        spec, reducer, mapLocations.get(spec.shuffleId()), shuffleFiles, task);
  }

  RunningTask task() {
    return task;
  }

  private <T> Cursor<T> compute(int rddId, int partition) throws Exception {
    opening = TaskInputs.key(rddId, partition);
    return Unchecked.cast(plan.operators()[plan.indexOf(rddId)].open(partition, this));
  }
}
