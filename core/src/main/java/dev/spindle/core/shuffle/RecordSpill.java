package dev.spindle.core.shuffle;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;

/**
 * Records that an operator outside this package sets aside on disk, by partition. All are written
 * before any is read. The file is deleted when the task ends, if not before.
 */
public final class RecordSpill<T> {
  private final PairCodec codec;
  private final Spill spill;

  public RecordSpill(int partitionCount, RunningTask task) throws IOException {
    this.codec = new PairCodec(task.codecs(), false);
    this.spill = new Spill(partitionCount, codec, task);
  }

  public void add(int partition, T record) throws IOException {
    spill.file().add(partition, null, record);
  }

  public void finish() throws IOException {
    spill.finish();
  }

  /** May be called any number of times, and the cursor abandoned. */
  public Cursor<T> read(int partition) {
    return new PagePairs(spill.open(partition), codec).map(pair -> Unchecked.<T>cast(pair._2()));
  }

  public void delete() throws IOException {
    spill.delete();
  }
}
