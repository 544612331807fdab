package dev.spindle.core.lineage;

import dev.spindle.core.codec.SizeEstimator;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.memory.SizeTracker;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A partition that one task reads many times. A small one is computed once if no reader can change
 * its records; any other is computed for each reading.
 */
final class RepeatedPartition<T> {
  private static final long MOST_BYTES = 32 << 20;
  private static final int MOST_TUPLE_DEPTH = 4;

  private final Callable<Cursor<T>> compute;
  private final RunningTask task;
  private final MemoryLease lease;
  private boolean opened;
  private @Nullable List<T> kept;

  RepeatedPartition(Callable<Cursor<T>> compute, RunningTask task) {
    this.compute = compute;
    this.task = task;
    this.lease = task.memory().lease("cartesian");
  }

  Cursor<T> open() throws Exception {
    task.checkNotAborted();
    if (kept != null) {
      return Cursor.of(kept.iterator());
    }
    Cursor<T> records = opened ? compute.call() : new Keeping(compute.call());
    opened = true;
    return records;
  }

  void release() {
    kept = null;
    lease.close();
  }

  private static boolean isImmutable(@Nullable Object record, int depth) {
    if (record instanceof Tuple2<?, ?> pair) {
      return pair.getClass() == Tuple2.class
          && depth < MOST_TUPLE_DEPTH
          && isImmutable(pair._1(), depth + 1)
          && isImmutable(pair._2(), depth + 1);
    }
    return record == null
        || record instanceof String
        || record instanceof Long
        || record instanceof Integer
        || record instanceof Double;
  }

  /** The first reading. */
  private final class Keeping extends Cursor<T> {
    private final Cursor<T> records;
    private final ArrayList<T> seen = new ArrayList<>();
    private final SizeTracker size = new SizeTracker(() -> seen);
    private boolean keeping = true;

    Keeping(Cursor<T> records) {
      this.records = records;
    }

    @Override
    public @Nullable Object next() throws Exception {
      Object record = records.next();
      if (keeping && record == END) {
        keeping = false;
        kept = seen;
      } else if (keeping && !tryKeep(record)) {
        keeping = false;
        seen.clear();
        seen.trimToSize();
        release();
      }
      return record;
    }

    private boolean tryKeep(@Nullable Object record) throws IOException {
      if (!isImmutable(record, 0)) {
        return false;
      }
      seen.add(Unchecked.cast(record));
      long bytes = size.afterUpdates(1, SizeEstimator.bulkOf(record));
      return bytes <= MOST_BYTES && lease.tryCover(bytes);
    }
  }
}
