package dev.spindle.core.driver;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.Source;
import dev.spindle.core.lineage.SourceRDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.core.task.RunningTask;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Checkpoints an RDD into the executors' cache. That is quick, but the data is lost with an
 * executor.
 */
public final class LocalCheckpoint {
  private LocalCheckpoint() {}

  public static <T> void mark(Driver driver, RDD<T> rdd) {
    StorageLevel level = rdd.storageLevel();
    driver.storage().persist(rdd, level.caches() ? level.withDisk() : StorageLevel.MEMORY_AND_DISK);
    rdd.markForCheckpoint(
        marked -> {
          driver.runJob(marked, (records, task) -> true); // Opening a partition caches it.
          return new SourceRDD<>(
              driver.lineage(), new Lost<T>(marked.toString(), marked.partitionCount()));
        });
  }

  /** What remains behind the cache. */
  private record Lost<T>(String rdd, int partitionCount)
      implements Source<Integer, T>, Source.Reader<Integer, T> {
    @Override
    public List<Integer> listSplits() {
      return IntStream.range(0, partitionCount).boxed().toList();
    }

    @Override
    public Reader<Integer, T> reader() {
      return this;
    }

    @Override
    public Cursor<T> open(Integer partition, RunningTask task) {
      throw new SpindleException(
          "Partition %d of the local checkpoint of %s is gone: its executor was lost, or it was unpersisted. Use checkpoint() for one that survives."
              .formatted(partition, rdd));
    }
  }
}
