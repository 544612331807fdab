package dev.spindle.core.shuffle;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.page.Page;
import dev.spindle.core.pipeline.Cursor;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Groups the pairs of several sides in memory. They stay in their pages until their group is asked
 * for.
 */
final class GroupTable {
  /** A guess at what a decoded value takes beyond twice its bytes. */
  private static final int DECODED_OVERHEAD = 24;

  private final int sideCount;
  private final PairCodec codec;
  private final MemoryLease lease;
  private final PageBuffer pairs;
  private final Deque<SidePage> pages = new ArrayDeque<>();
  private final KeyBatch batch = new KeyBatch();

  /** The payload counts each key's pairs. */
  private final KeyTable keys;

  private int[] keyIds = new int[0];
  private long largestGroup;

  private record SidePage(int side, Page page) {}

  /** Takes a page of one side. */
  interface PageSink {
    void add(int side, Page page) throws IOException;
  }

  GroupTable(int sideCount, PairCodec codec, MemoryLease lease) {
    this.sideCount = sideCount;
    this.codec = codec;
    this.lease = lease;
    this.pairs = new PageBuffer(lease);
    this.keys = new KeyTable(codec, lease);
  }

  /** Hands the pages on in the order that they came, in place of grouping them. */
  void drainPages(PageSink sink) throws IOException {
    while (!pages.isEmpty()) {
      SidePage first = pages.removeFirst();
      sink.add(first.side(), first.page());
    }
  }

  /** Keeps the page. All of one side must come before the next. */
  void add(int side, Page page) {
    int next = pairs.size();
    pairs.add(page, side);
    pages.add(new SidePage(side, page));
    if (keyIds.length < pairs.size()) {
      keyIds = lease.replace(keyIds, next, lease.newInts(pairs.pointers().length));
    }
    for (int offset = 0; offset < page.length(); ) {
      offset = batch.fill(page, offset);
      keys.addAll(batch);
      for (int i = 0; i < batch.count; i++) {
        int id = batch.ids[i];
        keyIds[next++] = id;
        long count = keys.payload(id) + 1;
        keys.setPayload(id, count);
        largestGroup = Math.max(largestGroup, count);
      }
    }
  }

  /**
   * What it takes once a page like those so far has been added. Includes what sorting the pointers
   * and decoding the largest group will take.
   */
  long memoryBytesWith(Page page) {
    long count = (long) pairs.size() + page.count();
    long decodedValue =
        DECODED_OVERHEAD + 2 * (pairs.pageBytes() + page.length()) / Math.max(1, count);
    long likelyKeys =
        Math.min(page.count(), 2L * page.count() * keys.size() / Math.max(1, pairs.size()));
    return pairs.memoryBytesWith(page)
        + keys.memoryBytes((int) likelyKeys + KeyBatch.CAPACITY)
        + (long) Integer.BYTES * (pairs.capacityWith(page.count()) + keys.size())
        + Long.BYTES * count
        + largestGroup * decodedValue;
  }

  boolean isEmpty() {
    return pairs.size() == 0;
  }

  boolean isNearItsLimits() {
    return pairs.isNearItsLimits() || keys.size() > KeyTable.MAX_KEYS / 2;
  }

  /** Returns the keys that each have more than a quarter of the bytes. */
  KeyTable hotKeys() {
    long[] bytesByKey = new long[keys.size()];
    long total = 0;
    KeyTable hot = new KeyTable(codec, lease); // Too few to grow, so it outlives the lease.
    for (int i = 0; i < pairs.size(); i++) {
      long pointer = pairs.pointers()[i];
      int length =
          KeyedPage.recordEnd(pairs.page(pointer), PageBuffer.offset(pointer))
              - PageBuffer.offset(pointer);
      bytesByKey[keyIds[i]] += length;
      total += length;
    }
    for (int i = 0; i < pairs.size(); i++) {
      if (bytesByKey[keyIds[i]] > total / 4) {
        bytesByKey[keyIds[i]] = 0;
        batch.bytes = pairs.page(pairs.pointers()[i]);
        batch.records[0] = PageBuffer.offset(pairs.pointers()[i]);
        batch.count = 1;
        hot.addAll(batch);
      }
    }
    return hot;
  }

  /** Returns the groups in the order that their keys first arrived in. */
  Cursor<Object> groups() {
    long[] sorted = sortPointersByKey();
    return new Cursor<>() {
      private int id;
      private int next;
      private int warmUntil;

      @Override
      public Object next() {
        if (id == keys.size()) {
          return END;
        }
        int end = (int) keys.payload(id);
        Iterable<?>[] sides = new Iterable<?>[sideCount];
        for (int side = 0; side < sideCount; side++) {
          int sideEnd = side == sideCount - 1 ? end : next;
          while (sideEnd < end && PageBuffer.mark(sorted[sideEnd]) == side) {
            sideEnd++;
          }
          sides[side] = decodeUntil(sideEnd);
        }
        return new Tuple2<>(keys.key(id++), sides);
      }

      private List<@Nullable Object> decodeUntil(int end) {
        List<@Nullable Object> values = new ArrayList<>(end - next);
        for (; next < end; next++) {
          if (next == warmUntil) {
            pairs.warmCache(sorted, next);
            warmUntil += PageBuffer.WARM_AHEAD;
          }
          values.add(codec.readValue(pairs.page(sorted[next]), PageBuffer.offset(sorted[next])));
        }
        return values;
      }
    };
  }

  /** A counting sort. It leaves each key's payload at the end of its pointers. */
  private long[] sortPointersByKey() {
    int[] nextOfKey = lease.newInts(keys.size());
    int start = 0;
    for (int id = 0; id < keys.size(); id++) {
      nextOfKey[id] = start;
      start += (int) keys.payload(id);
      keys.setPayload(id, start);
    }
    long[] pointers = pairs.pointers();
    long[] sorted = lease.newLongs(pairs.size());
    for (int i = 0; i < pairs.size(); i++) {
      sorted[nextOfKey[keyIds[i]]++] = pointers[i];
    }
    return sorted;
  }
}
