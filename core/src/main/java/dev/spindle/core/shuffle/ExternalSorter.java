package dev.spindle.core.shuffle;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.partition.KeyOrder;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import scala.Tuple2;

/**
 * A stable sort of pairs by key. What outgrows memory is written as sorted runs, which are then
 * merged.
 */
public final class ExternalSorter {
  private static final int MAX_RUNS_PER_MERGE = 256;

  private final KeyOrder order;
  private final RunningTask task;
  private final PairCodec codec;
  private final MemoryLease lease;

  private ExternalSorter(KeyOrder order, RunningTask task) {
    this.order = order;
    this.task = task;
    this.codec = new PairCodec(task.codecs(), false);
    this.lease = task.memory().lease("sort");
  }

  /** Consumes the pages. */
  public static <K, V> Cursor<Tuple2<K, V>> sort(PageSource pages, KeyOrder order, RunningTask task)
      throws IOException {
    ExternalSorter sorter = new ExternalSorter(order, task);
    return Unchecked.cast(new HeldOutput(sorter.decode(sorter.consume(pages)), sorter.lease, task));
  }

  private SortedPairs consume(PageSource pages) throws IOException {
    List<Spill> runs = new ArrayList<>();
    SortBuffer buffer = new SortBuffer(order, codec, lease);
    PageKeeper keeper = new PageKeeper(lease);
    for (Page page = keeper.next(pages); page != null; page = keeper.next(pages)) {
      buffer.add(page);
      if (!lease.tryCover(buffer.memoryBytesWithAnother(page)) || buffer.isNearItsLimits()) {
        runs.add(writeRun(buffer.sort()));
        lease.close();
        buffer = new SortBuffer(order, codec, lease);
        keeper = new PageKeeper(lease);
      }
    }
    if (runs.isEmpty()) {
      return buffer.sort();
    }
    runs.add(writeRun(buffer.sort()));
    lease.close();
    return merge(runs);
  }

  private SortedPairs merge(List<Spill> allRuns) throws IOException {
    int width = Math.min(allRuns.size(), MAX_RUNS_PER_MERGE);
    // A run's reader keeps room for its largest page, and half as much for the compressed form.
    long perRun =
        3L * allRuns.stream().mapToInt(run -> run.file().largestPage()).max().orElseThrow() / 2;
    while (!lease.tryCover(width * perRun) && width > 2) {
      width = width * 3 / 4;
    }
    List<Spill> runs = allRuns;
    while (runs.size() > width) {
      List<Spill> longer = new ArrayList<>();
      for (int first = 0; first < runs.size(); first += width) {
        longer.add(
            writeRun(
                new RunMerger(
                    runs.subList(first, Math.min(first + width, runs.size())), order, codec)));
      }
      runs = longer;
    }
    return new RunMerger(runs, order, codec);
  }

  private Spill writeRun(SortedPairs pairs) throws IOException {
    Spill run = new Spill(1, codec, task);
    while (pairs.advance()) {
      run.file().copy(0, pairs.page(), pairs.record());
    }
    run.finish();
    return run;
  }

  private <T> Cursor<T> decode(SortedPairs pairs) {
    return new Cursor<>() {
      @Override
      public Object next() throws IOException {
        return pairs.advance() ? codec.readPair(pairs.page(), pairs.record()) : END;
      }
    };
  }
}
