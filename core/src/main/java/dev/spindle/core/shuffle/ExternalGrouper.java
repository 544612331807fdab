package dev.spindle.core.shuffle;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import scala.Tuple2;

/**
 * The one grouping behind group, cogroup and join. What outgrows memory is split by hash into
 * buckets on disk, each then grouped in the same way. A hot key gets a bucket of its own, and its
 * values are read from there as they are iterated.
 */
public final class ExternalGrouper {
  /**
   * A side of a hot key that is smaller than this is held in memory, since a join iterates it once
   * for each row of the other.
   */
  private static final long SMALL_SIDE_BYTES = 256 << 10;

  private final int sideCount;
  private final int depth;
  private final RunningTask task;
  private final PairCodec codec;
  private final MemoryLease lease;

  private ExternalGrouper(int sideCount, int depth, RunningTask task) {
    this.sideCount = sideCount;
    this.depth = depth;
    this.task = task;
    this.codec = new PairCodec(task.codecs(), true);
    this.lease = task.memory().lease("group");
  }

  /** Consumes the sides, and returns each key with one iterable of values for each. */
  public static <K> Cursor<Tuple2<K, Iterable<?>[]>> group(List<PairInput> sides, RunningTask task)
      throws Exception {
    return Unchecked.cast(new ExternalGrouper(sides.size(), 0, task).consume(sides));
  }

  private record SidePage(int side, Page page) {}

  private Cursor<Object> consume(List<PairInput> sides) throws Exception {
    Cursor<SidePage> input = Cursor.concat(sideCount, side -> pagesOf(side, sides.get(side)));
    GroupTable table = new GroupTable(sideCount, codec);
    Deque<SidePage> held = new ArrayDeque<>();
    for (Object next = input.next(); next instanceof SidePage read; next = input.next()) {
      table.add(read.side(), read.page());
      held.add(read);
      boolean fits = lease.tryCover(table.memoryBytes()) && !table.isNearItsLimits();
      if (!fits && depth < Buckets.MAX_DEPTH) {
        Split split = new Split(table.hotKeys());
        table = null; // Its pages are freed as they are written.
        while (!held.isEmpty()) {
          split.add(held.removeFirst());
        }
        lease.close();
        return split.finish(input);
      }
    }
    lease.cover(table.memoryBytes());
    return new HeldOutput(table.groups(), lease, task);
  }

  private Cursor<SidePage> pagesOf(int side, PairInput input) throws Exception {
    PageSource pages =
        input instanceof PairInput.Encoded encoded
            ? encoded.pages().call()
            : new EncodedPairs(((PairInput.Decoded) input).pairs().call(), codec);
    return new Cursor<>() {
      @Override
      public Object next() throws IOException {
        Page page = pages.next(null);
        return page == null ? END : new SidePage(side, page);
      }
    };
  }

  /**
   * The input on disk: the hash buckets and then one for each hot key, with a partition for each
   * side.
   */
  private final class Split {
    private final KeyTable hotKeys;
    private final Spill spill;
    private final KeyBatch batch = new KeyBatch();

    Split(KeyTable hotKeys) throws IOException {
      this.hotKeys = hotKeys;
      this.spill = new Spill((Buckets.COUNT + hotKeys.size()) * sideCount, codec, task);
    }

    void add(SidePage read) throws IOException {
      for (int offset = 0; offset < read.page().length(); ) {
        offset = batch.fill(read.page(), offset);
        hotKeys.findAll(batch);
        for (int i = 0; i < batch.count; i++) {
          int bucket =
              batch.ids[i] == KeyTable.ABSENT
                  ? Buckets.of(batch.hashes[i], depth)
                  : Buckets.COUNT + batch.ids[i];
          spill.file().copy(bucket * sideCount + read.side(), batch.bytes, batch.records[i]);
        }
      }
    }

    Cursor<Object> finish(Cursor<SidePage> rest) throws Exception {
      for (Object next = rest.next(); next instanceof SidePage read; next = rest.next()) {
        add(read);
      }
      spill.finish();
      return spill.deletedAfter(
          Cursor.concat(
              Buckets.COUNT + hotKeys.size(),
              bucket -> bucket < Buckets.COUNT ? groupBucket(bucket) : hotGroup(bucket)));
    }

    private Cursor<Object> groupBucket(int bucket) throws Exception {
      List<PairInput> sides =
          IntStream.range(0, sideCount)
              .<PairInput>mapToObj(
                  side -> new PairInput.Encoded(() -> spill.open(bucket * sideCount + side)))
              .toList();
      return new ExternalGrouper(sideCount, depth + 1, task).consume(sides);
    }

    private Cursor<Object> hotGroup(int bucket) throws Exception {
      Iterable<?>[] sides = new Iterable<?>[sideCount];
      for (int side = 0; side < sideCount; side++) {
        int partition = bucket * sideCount + side;
        if (spill.file().extents(partition).totalBytes() < SMALL_SIDE_BYTES) {
          List<Object> values = new ArrayList<>();
          new PagePairs(spill.open(partition), codec).map(Tuple2::_2).drainTo(values);
          sides[side] = values;
        } else {
          sides[side] = spill.lendValues(partition);
        }
      }
      return Cursor.of(
          List.of(new Tuple2<>(hotKeys.key(bucket - Buckets.COUNT), sides)).iterator());
    }
  }
}
