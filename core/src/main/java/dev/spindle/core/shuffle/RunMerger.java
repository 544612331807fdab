package dev.spindle.core.shuffle;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.partition.KeyOrder;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, holding one page of each, and deletes each when it ends. Among equal keys the
 * earlier run wins.
 */
final class RunMerger implements SortedPairs {
  private final PairCodec codec;
  private final PriorityQueue<Run> waiting;
  private @Nullable Run current;

  RunMerger(List<Spill> runs, KeyOrder order, PairCodec codec) throws IOException {
    this.codec = codec;
    this.waiting =
        new PriorityQueue<>(
            Comparator.<Run, Run>comparing(run -> run, (a, b) -> order.compare(a.key, b.key))
                .thenComparingInt(run -> run.rank));
    for (int rank = 0; rank < runs.size(); rank++) {
      step(new Run(runs.get(rank), rank));
    }
  }

  @Override
  public boolean advance() throws IOException {
    if (current != null) {
      step(current);
    }
    current = waiting.poll();
    return current != null;
  }

  @Override
  public byte[] page() {
    return requireNonNull(current).page.bytes();
  }

  @Override
  public int record() {
    return requireNonNull(current).record;
  }

  private void step(Run run) throws IOException {
    if (run.nextRecord == run.page.length()) {
      Page page = run.pages.next(run.page);
      if (page == null) {
        run.spill.delete();
        return;
      }
      run.page = page;
      run.nextRecord = 0;
    }
    run.record = run.nextRecord;
    run.nextRecord = KeyedPage.recordEnd(run.page.bytes(), run.record);
    run.key = codec.readKey(run.page.bytes(), run.record);
    waiting.add(run);
  }

  private static final class Run {
    final Spill spill;
    final int rank;
    final PageSource pages;
    Page page = Page.EMPTY;
    int record;
    int nextRecord;
    @Nullable Object key;

    Run(Spill spill, int rank) {
      this.spill = spill;
      this.rank = rank;
      this.pages = spill.open(0);
    }
  }
}
