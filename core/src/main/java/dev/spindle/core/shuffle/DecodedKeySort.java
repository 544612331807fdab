package dev.spindle.core.shuffle;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.partition.KeyOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of pointers by comparing their keys as objects. It sorts short runs and merges them
 * all at once, decoding each key again. The keys being compared are then always in the processor's
 * cache, and die before the collector has to copy them.
 */
final class DecodedKeySort {
  private static final int RUN_LENGTH = 4096;
  private static final int BYTES_PER_DECODED_KEY = 80;

  /** A copy of the pointers, which the pool may round up by a quarter. */
  private static final int BYTES_PER_PAIR = Long.BYTES * 5 / 4;

  private record Keyed(@Nullable Object key, long pointer) {}

  private final PageBuffer pairs;
  private final KeyOrder order;
  private final PairCodec codec;

  DecodedKeySort(PageBuffer pairs, KeyOrder order, PairCodec codec) {
    this.pairs = pairs;
    this.order = order;
    this.codec = codec;
  }

  /** Counts the bytes of all keys, since those of one run may be most of them. */
  static long memoryBytes(long count, long keyBytes) {
    long decoded = Math.min(count, RUN_LENGTH) + count / RUN_LENGTH;
    return BYTES_PER_PAIR * count + BYTES_PER_DECODED_KEY * decoded + 2 * keyBytes;
  }

  void sort(MemoryLease lease) {
    if (pairs.size() <= RUN_LENGTH) {
      sortRun(0, pairs.pointers());
      return;
    }
    long[] runs = lease.newLongs(pairs.size());
    for (int start = 0; start < pairs.size(); start += RUN_LENGTH) {
      sortRun(start, runs);
    }
    merge(runs);
    lease.recycle(runs);
  }

  private void sortRun(int start, long[] into) {
    long[] pointers = pairs.pointers();
    Keyed[] keyed = new Keyed[Math.min(RUN_LENGTH, pairs.size() - start)];
    Arrays.setAll(keyed, i -> new Keyed(key(pointers[start + i]), pointers[start + i]));
    Arrays.sort(keyed, (first, second) -> order.compare(first.key(), second.key()));
    for (int i = 0; i < keyed.length; i++) {
      into[start + i] = keyed[i].pointer();
    }
  }

  private void merge(long[] runs) {
    int size = pairs.size();
    int[] heads = new int[(size - 1) / RUN_LENGTH + 1];
    @Nullable Object[] firstKeys = new Object[heads.length];
    for (int run = 0; run < heads.length; run++) {
      heads[run] = run * RUN_LENGTH;
      firstKeys[run] = key(runs[heads[run]]);
    }
    Tournament tournament = new Tournament(firstKeys, order);
    long[] sorted = pairs.pointers();
    for (int i = 0; i < size; i++) {
      sorted[i] = takeNext(tournament, runs, heads);
    }
  }

  private long takeNext(Tournament tournament, long[] runs, int[] heads) {
    int next = ++heads[tournament.winner()];
    if (next % RUN_LENGTH == 0 || next == pairs.size()) {
      tournament.advance(Tournament.ENDED);
    } else {
      if (next % PageBuffer.WARM_AHEAD == 1) {
        pairs.warmCache(runs, next);
      }
      tournament.advance(key(runs[next]));
    }
    return runs[next - 1];
  }

  private @Nullable Object key(long pointer) {
    return codec.readKey(pairs.page(pointer), PageBuffer.offset(pointer));
  }
}
