package dev.spindle.sql.operator.join;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.operator.stream.BatchSpill;
import dev.spindle.sql.operator.stream.Reservations;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import java.util.BitSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Joins the rows of two sides that were shuffled to one partition. If the built side does not fit,
 * both are split on disk by their keys; what still does not fit, such as one key's rows, is joined
 * a table at a time.
 */
public final class PartitionJoin {
  private static final int MAX_SPLITS = 2;

  private final JoinSpec spec;
  private final RunningTask task;

  public PartitionJoin(JoinSpec spec, RunningTask task) {
    this.spec = spec;
    this.task = task;
  }

  public Cursor<Batch> join(Cursor<Batch> build, Cursor<Batch> probe) throws Exception {
    return join(build, probe, 0);
  }

  private Cursor<Batch> join(Cursor<Batch> build, Cursor<Batch> probe, int splits)
      throws Exception {
    MemoryLease lease = task.memory().lease("join");
    JoinTable table = new JoinTable(spec.build(), 0);
    if (fill(table, build, lease)) {
      return Streams.closing(
          new Probe(spec, table.seal(spec), null, true, task).join(probe), lease);
    }
    int parts = splits == MAX_SPLITS || spec.build().keys().isEmpty() ? 1 : BatchSpill.FAN_OUT;
    BatchSpill built = split(new BatchSpill(parts, task), table.allRows(), spec.build(), splits);
    // Going on only when it is read lets go of the table first.
    return Cursor.concat(
        1,
        once -> {
          lease.close();
          return joinOnDisk(
              split(built, build, spec.build(), splits).finish(), parts, probe, splits);
        });
  }

  private Cursor<Batch> joinOnDisk(BatchSpill built, int parts, Cursor<Batch> probe, int splits)
      throws Exception {
    BatchSpill probing = split(new BatchSpill(parts, task), probe, spec.probe(), splits).finish();
    Cursor<Batch> joined =
        parts == 1
            ? joinTableByTable(built.read(0), probing)
            : Cursor.concat(parts, part -> join(built.read(part), probing.read(part), splits + 1));
    return Streams.closing(Streams.closing(joined, built), probing);
  }

  private static BatchSpill split(
      BatchSpill spill, Cursor<Batch> rows, JoinSpec.Side side, int splits) throws Exception {
    return spill.addByHash(rows, side.types(), side.keys(), splits + 1);
  }

  /** Returns whether the rows came to their end. */
  private static boolean fill(JoinTable table, Cursor<Batch> rows, MemoryLease lease)
      throws Exception {
    for (Batch batch = BatchCursor.read(rows); batch != null; batch = BatchCursor.read(rows)) {
      table.add(batch);
      if (!Reservations.tryHold(lease, table.bytes())) {
        return false;
      }
    }
    return true;
  }

  private Cursor<Batch> joinTableByTable(Cursor<Batch> build, BatchSpill probe) {
    MemoryLease lease = task.memory().lease("join");
    BitSet matched = new BitSet();
    return Streams.chain(
        new Callable<>() {
          private boolean ended;

          @Override
          public @Nullable Cursor<Batch> call() throws Exception {
            lease.close();
            if (ended) {
              return null;
            }
            JoinTable table = new JoinTable(spec.build(), 0);
            ended = fill(table, build, lease);
            return new Probe(spec, table.seal(spec), matched, ended, task).join(probe.read(0));
          }
        });
  }
}
