package dev.spindle.core.shuffle;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.partition.KeyOrder;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, holding one page of each, and deletes each when it ends. Among equal keys the
 * earlier run wins.
 */
final class RunMerger implements SortedPairs {
  private final PairCodec codec;
  private final List<Run> runs;
  private final Tournament tournament;
  private @Nullable Run current;

  RunMerger(List<Spill> spills, KeyOrder order, PairCodec codec) throws IOException {
    this.codec = codec;
    this.runs = spills.stream().map(Run::new).toList();
    @Nullable Object[] firstKeys = new Object[runs.size()];
    for (int run = 0; run < firstKeys.length; run++) {
      firstKeys[run] = nextKey(runs.get(run));
    }
    this.tournament = new Tournament(firstKeys, order);
  }

  @Override
  public boolean advance() throws IOException {
    if (current != null) {
      tournament.advance(nextKey(current));
    }
    current = tournament.isOver() ? null : runs.get(tournament.winner());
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

  private @Nullable Object nextKey(Run run) throws IOException {
    if (run.nextRecord == run.page.length()) {
      Page page = requireNonNull(run.pages).next(run.page);
      if (page == null) {
        run.page = Page.EMPTY;
        run.pages = null;
        run.spill.delete();
        return Tournament.ENDED;
      }
      run.page = page;
      run.nextRecord = 0;
    }
    run.record = run.nextRecord;
    run.nextRecord = KeyedPage.recordEnd(run.page.bytes(), run.record);
    return codec.readKey(run.page.bytes(), run.record);
  }

  private static final class Run {
    final Spill spill;

    /** Dropped with its buffer when the run ends. */
    @Nullable PageSource pages;

    Page page = Page.EMPTY;
    int record;
    int nextRecord;

    Run(Spill spill) {
      this.spill = spill;
      this.pages = spill.open(0);
    }
  }
}
