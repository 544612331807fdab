package dev.spindle.core.shuffle;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.page.Page;
import dev.spindle.core.partition.KeyOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts pairs in memory by moving only their pointers: by radix where all keys have a {@link
 * KeyPrefix}, and else by comparing decoded keys. Stable.
 */
final class SortBuffer {
  /** Three arrays of words, which the pool may round up by a quarter. */
  private static final int RADIX_BYTES_PER_PAIR = 3 * Long.BYTES * 5 / 4;

  private final KeyOrder order;
  private final PairCodec codec;
  private final MemoryLease lease;
  private final PageBuffer pairs;
  private @Nullable KeyPrefix prefix;
  private long keyBytes;

  SortBuffer(KeyOrder order, PairCodec codec, MemoryLease lease) {
    this.lease = lease;
    this.pairs = new PageBuffer(lease);
    this.order = order;
    this.codec = codec;
  }

  /** Keeps the page. */
  void add(Page page) {
    int first = pairs.size();
    pairs.add(page, 0);
    byte[] bytes = page.bytes();
    for (int i = first; i < pairs.size(); i++) {
      int record = PageBuffer.offset(pairs.pointers()[i]);
      keyBytes += KeyedPage.fieldLength(bytes, record);
      KeyPrefix ofKey = KeyPrefix.forTag(bytes[KeyedPage.fieldStart(bytes, record)] & 0xFF);
      if (i == 0 && order.comparator() == null) {
        prefix = ofKey;
      } else if (prefix != null && prefix != ofKey) {
        prefix = prefix.widenedFor(ofKey);
      }
    }
  }

  /**
   * What it takes once another page like this one has been added. Includes what sorting will take.
   */
  long memoryBytesWithAnother(Page page) {
    long count = (long) pairs.size() + page.count();
    long forSorting =
        prefix != null ? RADIX_BYTES_PER_PAIR * count : DecodedKeySort.memoryBytes(count, keyBytes);
    return pairs.memoryBytesWith(page) + forSorting;
  }

  boolean isNearItsLimits() {
    return pairs.isNearItsLimits();
  }

  SortedPairs sort() {
    if (prefix != null) {
      sortByPrefixes(prefix);
    } else {
      new DecodedKeySort(pairs, order, codec).sort(lease);
    }
    return new SortedPairs() {
      private int index = -1;

      @Override
      public boolean advance() {
        if (index + 1 == pairs.size()) {
          return false;
        }
        if (++index % PageBuffer.WARM_AHEAD == 0) {
          pairs.warmCache(pairs.pointers(), index);
        }
        return true;
      }

      @Override
      public byte[] page() {
        return pairs.page(pairs.pointers()[index]);
      }

      @Override
      public int record() {
        return PageBuffer.offset(pairs.pointers()[index]);
      }
    };
  }

  /** Pairs whose keys agree in their first {@code skipped} characters. */
  private record Tie(int from, int to, int skipped) {}

  private void sortByPrefixes(KeyPrefix kind) {
    long[] words = lease.newLongs(pairs.size());
    long flip = order.ascending() ? 0 : -1;
    RadixSort radix = new RadixSort(words, pairs.pointers(), lease);
    Deque<Tie> ties = new ArrayDeque<>(List.of(new Tie(0, pairs.size(), 0)));
    ByteInput in = new ByteInput();
    while (!ties.isEmpty()) {
      Tie tie = ties.pop();
      for (int i = tie.from(); i < tie.to(); i++) {
        long pointer = pairs.pointers()[i];
        byte[] page = pairs.page(pointer);
        words[i] =
            kind.word(
                    in.moveTo(page, KeyedPage.fieldStart(page, PageBuffer.offset(pointer))),
                    tie.skipped())
                ^ flip;
      }
      radix.sort(tie.from(), tie.to());
      for (int start = tie.from(), end; start < tie.to(); start = end) {
        end = start + 1;
        while (end < tie.to() && words[end] == words[start]) {
          end++;
        }
        if (end - start > 1 && kind.continuesAfter(words[start] ^ flip)) {
          ties.push(new Tie(start, end, tie.skipped() + kind.charactersPerWord()));
        }
      }
    }
  }
}
