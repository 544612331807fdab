package dev.spindle.core.shuffle;

import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Combines a map task's pairs before they are written. Where values are their own combiners and
 * nearly all keys turn out distinct, it passes pairs straight through for a while, and then tries
 * again for longer. Those choices depend on the input alone.
 */
final class MapSideCombiner extends CombineBuffer {
  private static final int FIRST_TRIAL_PAIRS = 64 << 10;
  private static final int TRIAL_GROWTH = 4;
  private static final int PASSED_PER_TRIED = 16;
  private static final double USELESS_DISTINCT_SHARE = 0.9;

  private final KeyPartitioner partitioner;
  private final PartitionedFile output;
  private final boolean mayPassThrough;
  private long trialPairs = FIRST_TRIAL_PAIRS;
  private long pairsInTable;
  private long pairsToPass;

  MapSideCombiner(
      Aggregation<?, ?> aggregation,
      KeyPartitioner partitioner,
      PartitionedFile output,
      PairCodec codec,
      RunningTask task) {
    super(aggregation, codec, task);
    this.partitioner = partitioner;
    this.output = output;
    this.mayPassThrough = aggregation.create() == null;
  }

  @Override
  void add(@Nullable Object key, @Nullable Object value) throws Exception {
    if (pairsToPass == 0) {
      super.add(key, value);
    } else {
      pairsToPass--;
      output.add(partitioner.getPartition(key), key, value);
    }
  }

  @Override
  void afterMerging(int pairs, boolean full) throws IOException {
    pairsInTable += pairs;
    if (mayPassThrough
        && pairsInTable >= trialPairs
        && keys.size() > USELESS_DISTINCT_SHARE * (double) pairsInTable) {
      pairsToPass = PASSED_PER_TRIED * trialPairs;
      trialPairs *= TRIAL_GROWTH;
      flush();
    } else if (full) {
      flush();
    }
  }

  void finish() throws Exception {
    mergePending();
    flush();
    lease.close();
  }

  private void flush() throws IOException {
    for (int id = 0; id < keys.size(); id++) {
      write(id, output, partitioner.getPartition(keys.key(id)));
    }
    clear();
    pairsInTable = 0;
  }
}
