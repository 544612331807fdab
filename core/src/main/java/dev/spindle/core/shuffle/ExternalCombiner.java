package dev.spindle.core.shuffle;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Combines all values of each key. What outgrows memory is split by hash into buckets on disk, each
 * then combined in the same way.
 */
public final class ExternalCombiner extends CombineBuffer {
  private final Aggregation<?, ?> aggregation;
  private final int depth;
  private @Nullable Spill spill;

  private ExternalCombiner(Aggregation<?, ?> aggregation, int depth, RunningTask task) {
    super(aggregation, new PairCodec(task.codecs(), true), task);
    this.aggregation = aggregation;
    this.depth = depth;
  }

  /** Consumes the input. Unless they spill, keys come in the order that they first arrived in. */
  public static <K, C> Cursor<Tuple2<K, C>> combine(
      PairInput input, Aggregation<?, C> aggregation, RunningTask task) throws Exception {
    return Unchecked.cast(new ExternalCombiner(aggregation, 0, task).consume(input));
  }

  @Override
  void afterMerging(int pairs, boolean full) throws IOException {
    // Splitting cannot shrink a single key.
    if (full && keys.size() > 1 && depth < Buckets.MAX_DEPTH) {
      spillTable();
    }
  }

  private Cursor<Object> consume(PairInput input) throws Exception {
    if (input instanceof PairInput.Encoded encoded) {
      PageSource pages = encoded.pages().call();
      for (Page page = pages.next(null); page != null; page = pages.next(page)) {
        addPage(page);
      }
    } else {
      addAll(((PairInput.Decoded) input).pairs().call());
      mergePending();
    }
    if (spill == null) {
      return new HeldOutput(new Entries(), lease, task);
    }
    Spill buckets = spillTable();
    lease.close();
    buckets.finish();
    return combineBuckets(buckets, aggregation.ofCombiners(), depth + 1, task);
  }

  /** Static, so that this table is garbage while the buckets fill theirs. */
  private static Cursor<Object> combineBuckets(
      Spill buckets, Aggregation<?, ?> aggregation, int depth, RunningTask task) {
    return buckets.deletedAfter(
        Cursor.concat(
            Buckets.COUNT,
            bucket ->
                new ExternalCombiner(aggregation, depth, task)
                    .consume(new PairInput.Encoded(() -> buckets.open(bucket)))));
  }

  private Spill spillTable() throws IOException {
    Spill buckets = spill == null ? new Spill(Buckets.COUNT, codec, task) : spill;
    spill = buckets;
    for (int id = 0; id < keys.size(); id++) {
      write(id, buckets.file(), Buckets.of(keys.hash(id), depth));
    }
    clear();
    return buckets;
  }

  private final class Entries extends Cursor<Object> {
    private int id;

    @Override
    public Object next() {
      return id == keys.size() ? END : new Tuple2<>(keys.key(id), combiners.get(id++));
    }
  }
}
