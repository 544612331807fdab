package dev.spindle.core.shuffle;

import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.logging.log4j.LogManager;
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

  private static final long SKEW_WORTH_TELLING_BYTES = 32 << 20;

  private final int sideCount;
  private final int depth;
  private final RunningTask task;
  private final PairCodec codec;
  private final MemoryLease lease;
  private final List<StandIns> narrowSides = new ArrayList<>();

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
    ExternalGrouper grouper = new ExternalGrouper(sides.size(), 0, task);
    Cursor<Tuple2<Object, Iterable<?>[]>> groups = Unchecked.cast(grouper.consume(sides));
    for (StandIns side : grouper.narrowSides) {
      groups = side.restored(groups);
    }
    return Unchecked.cast(groups);
  }

  private Cursor<Object> consume(List<PairInput> sides) throws Exception {
    GroupTable table = new GroupTable(sideCount, codec, lease);
    PageKeeper keeper = new PageKeeper(lease);
    for (int side = 0; side < sideCount; side++) {
      PageSource pages = open(side, sides.get(side));
      for (Page page = keeper.next(pages); page != null; page = keeper.next(pages)) {
        boolean fits = lease.tryCover(table.memoryBytesWith(page)) && !table.isNearItsLimits();
        if (!fits && !table.isEmpty() && depth < Buckets.MAX_DEPTH) {
          Split split = new Split(table.hotKeys());
          table.drainPages(split::add);
          split.add(side, page);
          lease.close();
          split.addAll(side, pages);
          for (int later = side + 1; later < sideCount; later++) {
            split.addAll(later, open(later, sides.get(later)));
          }
          return split.finish();
        }
        table.add(side, page);
      }
    }
    lease.cover(table.memoryBytesWith(Page.EMPTY));
    return new HeldOutput(table.groups(), lease, task);
  }

  private PageSource open(int side, PairInput input) throws Exception {
    if (input instanceof PairInput.Encoded encoded) {
      return encoded.pages().call();
    }
    StandIns standIns = new StandIns(side, ((PairInput.Decoded) input).pairs().call());
    narrowSides.add(standIns);
    return new EncodedPairs(standIns.substituted(), codec);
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

    void add(int side, Page page) throws IOException {
      for (int offset = 0; offset < page.length(); ) {
        offset = batch.fill(page, offset);
        hotKeys.findAll(batch);
        for (int i = 0; i < batch.count; i++) {
          int bucket =
              batch.ids[i] == KeyTable.ABSENT
                  ? Buckets.of(batch.hashes[i], depth)
                  : Buckets.COUNT + batch.ids[i];
          spill.file().copy(bucket * sideCount + side, batch.bytes, batch.records[i]);
        }
      }
    }

    void addAll(int side, PageSource pages) throws IOException {
      for (Page page = pages.next(null); page != null; page = pages.next(page)) {
        add(side, page);
      }
    }

    Cursor<Object> finish() throws IOException {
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

    private Cursor<Object> hotGroup(int bucket) {
      Iterable<?>[] sides = new Iterable<?>[sideCount];
      long total = 0;
      for (int side = 0; side < sideCount; side++) {
        int partition = bucket * sideCount + side;
        long bytes = spill.file().rawBytes(partition);
        total += bytes;
        sides[side] =
            bytes < SMALL_SIDE_BYTES
                ? spill.values(partition).toList()
                : spill.lendValues(partition);
      }
      Object key = hotKeys.key(bucket - Buckets.COUNT);
      if (total >= SKEW_WORTH_TELLING_BYTES) {
        LogManager.getLogger(ExternalGrouper.class)
            .warn(
                "Partition {} of stage {} is skewed: key {} alone has {} of pairs, which one task reads from disk.",
                task.partition(),
                task.stageId(),
                "%.100s".formatted(key),
                Sizes.format(total));
      }
      return Cursor.of(List.of(new Tuple2<>(key, sides)).iterator());
    }
  }
}
