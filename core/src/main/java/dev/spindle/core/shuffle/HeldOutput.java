package dev.spindle.core.shuffle;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The output of an operator that holds it in memory. The memory is returned after the last pair, or
 * sooner if another operator of the task needs it: the pairs not yet read then go to disk, and
 * reading carries on from there.
 */
final class HeldOutput extends Cursor<Object> {
  private final MemoryLease lease;
  private final RunningTask task;
  private Cursor<?> pairs;

  /** User code may hand its iterator to another thread, from under which nothing may be spilled. */
  private volatile @Nullable Thread reader;

  /** Nothing else may refer to what {@code pairs} holds, and reading it must reserve no memory. */
  HeldOutput(Cursor<?> pairs, MemoryLease lease, RunningTask task) {
    this.pairs = pairs;
    this.lease = lease;
    this.task = task;
    lease.spillOnDemand(this::trySpillRest);
  }

  @Override
  public @Nullable Object next() throws Exception {
    task.checkNotAborted();
    if (reader != Thread.currentThread()) {
      reader = Thread.currentThread();
    }
    Object pair = pairs.next();
    if (pair == END) {
      pairs = Cursor.empty();
      lease.close();
    }
    return pair;
  }

  private boolean trySpillRest() throws IOException {
    if (reader != Thread.currentThread()) {
      return false;
    }
    PairCodec codec = new PairCodec(task.codecs(), false);
    Spill rest = new Spill(1, codec, task);
    for (Iterator<?> remaining = pairs.asIterator(); remaining.hasNext(); ) {
      Tuple2<?, ?> pair = PairSink.asPair(remaining.next());
      rest.file().add(0, pair._1(), pair._2());
    }
    rest.finish();
    pairs = rest.deletedAfter(new PagePairs(rest.open(0), codec));
    lease.close();
    return true;
  }
}
