package dev.spindle.core.shuffle;

import dev.spindle.core.codec.Words;
import dev.spindle.core.memory.MemoryLease;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys 0, 1, 2... in order of arrival, and keeps one word of the owner's beside
 * each. It holds no object for a key. Keys with the same bytes are equal; others are decoded and
 * asked only if they carry the same hash.
 *
 * <pre>
 * slot:             | 32 bits: hash | 32 bits: id + 1 |
 * entry, short key: | bytes 0..7          | length, bytes 8..14 | payload |
 * entry, long key:  | chunk, offset in it | 1 bit set, length   | payload |
 * </pre>
 */
final class KeyTable {
  static final int ABSENT = -1;

  /** Keeps the entries' indexes within an int. */
  static final int MAX_KEYS = 1 << 28;

  private static final int MAX_SHORT_KEY = 15;
  private static final long LONG_KEY = Long.MIN_VALUE;
  private static final int ENTRY_WORDS = 3;
  private static final int MAX_CHUNK_BYTES = 256 << 10;

  private final PairCodec codec;
  private final MemoryLease lease;
  private final long[] firstWords = new long[KeyBatch.CAPACITY];
  private final long[] secondWords = new long[KeyBatch.CAPACITY];
  private final List<byte[]> chunks = new ArrayList<>();
  private final byte[] shortKey = new byte[2 * Long.BYTES];
  private long[] slots = new long[2 * KeyBatch.CAPACITY];
  private long[] entries = new long[ENTRY_WORDS * KeyBatch.CAPACITY];
  private int size;
  private int usedOfChunk;
  private long chunkBytes;

  @SuppressWarnings(
      "UnusedVariable") // Keeps the compiler from dropping the loads that warm the cache.
  private long touched;

  /** Once it has outgrown its first arrays, the table is good only until the lease is closed. */
  KeyTable(PairCodec codec, MemoryLease lease) {
    this.lease = lease;
    this.codec = codec;
  }

  int size() {
    return size;
  }

  /** Sets the batch's hashes and ids, adding the keys that are new with a payload of 0. */
  void addAll(KeyBatch batch) {
    if (size + batch.count > capacity()) {
      grow();
    }
    lookUp(batch, true);
  }

  /** Sets the batch's hashes, and its ids to {@link #ABSENT} for keys that are not here. */
  void findAll(KeyBatch batch) {
    lookUp(batch, false);
  }

  long payload(int id) {
    return entries[ENTRY_WORDS * id + 2];
  }

  void setPayload(int id, long payload) {
    entries[ENTRY_WORDS * id + 2] = payload;
  }

  /** The array that holds a key's bytes, which is good until the next call. */
  byte[] keyBytes(int id) {
    if (!isLong(id)) {
      Words.putLong(shortKey, 0, entries[ENTRY_WORDS * id]);
      Words.putLong(shortKey, Long.BYTES, entries[ENTRY_WORDS * id + 1]);
      return shortKey;
    }
    return chunks.get((int) (entries[ENTRY_WORDS * id] >>> 32));
  }

  int keyStart(int id) {
    return isLong(id) ? (int) entries[ENTRY_WORDS * id] : 0;
  }

  int keyLength(int id) {
    long second = entries[ENTRY_WORDS * id + 1];
    return isLong(id) ? (int) second : (int) (second >>> 56);
  }

  @Nullable Object key(int id) {
    return codec.readKeyAt(keyBytes(id), keyStart(id));
  }

  /** The hash that a batch would give this key. */
  int hash(int id) {
    return isLong(id)
        ? hashLong(keyBytes(id), keyStart(id), keyLength(id))
        : mix(entries[ENTRY_WORDS * id], entries[ENTRY_WORDS * id + 1]);
  }

  /** The most that the table takes while this many keys are added, if that makes it grow. */
  long memoryBytes(int moreKeys) {
    long arrays = (long) Long.BYTES * (slots.length + entries.length);
    long peak = arrays;
    for (long room = capacity(); room < (long) size + moreKeys; room *= 2) {
      peak = 3 * arrays;
      arrays *= 2;
    }
    return chunkBytes + peak;
  }

  long longKeyBytes() {
    return chunkBytes;
  }

  void clear() {
    Arrays.fill(slots, 0);
    chunks.clear();
    chunkBytes = 0;
    size = 0;
  }

  private int capacity() {
    return slots.length / 2;
  }

  private boolean isLong(int id) {
    return entries[ENTRY_WORDS * id + 1] < 0;
  }

  private int homeSlot(int hash) {
    // The high bits, so that growing writes the new slots in order.
    return hash >>> (Integer.numberOfLeadingZeros(slots.length) + 1);
  }

  private void lookUp(KeyBatch batch, boolean add) {
    hashAll(batch);
    if (batch.count > 1 && size > 4096) {
      warmCache(batch);
    }
    for (int i = 0; i < batch.count; i++) {
      batch.ids[i] = probe(batch, i, add);
    }
  }

  private void hashAll(KeyBatch batch) {
    byte[] bytes = batch.bytes;
    for (int i = 0; i < batch.count; i++) {
      int start = KeyedPage.fieldStart(bytes, batch.records[i]);
      int length = KeyedPage.fieldLength(bytes, batch.records[i]);
      if (length <= MAX_SHORT_KEY && !PairCodec.carriesHash(bytes, start)) {
        int overhang = length - Long.BYTES;
        int inSecond = overhang & ~(overhang >> 31); // Math.max would branch, and unpredictably.
        firstWords[i] = Words.getPartial(bytes, start, length - inSecond);
        secondWords[i] =
            Words.getPartial(bytes, start + Long.BYTES, inSecond) | ((long) length << 56);
        batch.hashes[i] = mix(firstWords[i], secondWords[i]);
      } else {
        secondWords[i] = LONG_KEY | length;
        batch.hashes[i] = hashLong(bytes, start, length);
      }
    }
  }

  /**
   * Loads what the probes will need, in loops without branches, which the processor runs far ahead
   * in.
   */
  private void warmCache(KeyBatch batch) {
    for (int i = 0; i < batch.count; i++) {
      batch.ids[i] = (int) slots[homeSlot(batch.hashes[i])];
    }
    long sum = 0;
    for (int i = 0; i < batch.count; i++) {
      int idOrZero = batch.ids[i] - (-batch.ids[i] >>> 31);
      sum += entries[ENTRY_WORDS * idOrZero] + entries[ENTRY_WORDS * idOrZero + 2];
    }
    touched = sum;
  }

  private int probe(KeyBatch batch, int i, boolean add) {
    int hash = batch.hashes[i];
    boolean sawSameHash = false;
    for (int slot = homeSlot(hash); ; slot = nextSlot(slot)) {
      long found = slots[slot];
      if (found == 0) {
        int equal = sawSameHash ? findByEquals(batch, i) : ABSENT;
        return equal == ABSENT && add ? insert(batch, i, slot) : equal;
      }
      if ((int) (found >>> 32) == hash) {
        int id = (int) found - 1;
        if (entries[ENTRY_WORDS * id + 1] == secondWords[i]
            && (secondWords[i] < 0
                ? hasLongBytes(id, batch.bytes, batch.records[i])
                : entries[ENTRY_WORDS * id] == firstWords[i])) {
          return id;
        }
        sawSameHash = true;
      }
    }
  }

  private int nextSlot(int slot) {
    return (slot + 1) & (slots.length - 1);
  }

  private boolean hasLongBytes(int id, byte[] bytes, int record) {
    int start = keyStart(id);
    return Arrays.equals(
        keyBytes(id),
        start,
        start + keyLength(id),
        bytes,
        KeyedPage.fieldStart(bytes, record),
        KeyedPage.fieldEnd(bytes, record));
  }

  /** For a key whose bytes are not here, though its hash is. */
  private int findByEquals(KeyBatch batch, int i) {
    int start = KeyedPage.fieldStart(batch.bytes, batch.records[i]);
    if (!PairCodec.carriesHash(batch.bytes, start)) {
      return ABSENT;
    }
    Object key = codec.readKeyAt(batch.bytes, start);
    for (int slot = homeSlot(batch.hashes[i]); slots[slot] != 0; slot = nextSlot(slot)) {
      int id = (int) slots[slot] - 1;
      if ((int) (slots[slot] >>> 32) == batch.hashes[i] && Objects.equals(key, key(id))) {
        return id;
      }
    }
    return ABSENT;
  }

  private int insert(KeyBatch batch, int i, int slot) {
    int id = size++;
    slots[slot] = ((long) batch.hashes[i] << 32) | (id + 1);
    entries[ENTRY_WORDS * id] =
        secondWords[i] < 0 ? storeLong(batch.bytes, batch.records[i]) : firstWords[i];
    entries[ENTRY_WORDS * id + 1] = secondWords[i];
    entries[ENTRY_WORDS * id + 2] = 0;
    return id;
  }

  private long storeLong(byte[] bytes, int record) {
    int length = KeyedPage.fieldLength(bytes, record);
    if (chunks.isEmpty() || length > chunks.get(chunks.size() - 1).length - usedOfChunk) {
      byte[] chunk = new byte[(int) Math.max(length, Math.min(MAX_CHUNK_BYTES, 1024 + chunkBytes))];
      chunks.add(chunk);
      chunkBytes += chunk.length;
      usedOfChunk = 0;
    }
    int last = chunks.size() - 1;
    System.arraycopy(
        bytes, KeyedPage.fieldStart(bytes, record), chunks.get(last), usedOfChunk, length);
    usedOfChunk += length;
    return ((long) last << 32) | (usedOfChunk - length);
  }

  private void grow() {
    long[] old = slots;
    slots = lease.newLongs(2 * old.length);
    Arrays.fill(slots, 0);
    for (long found : old) {
      if (found != 0) {
        int slot = homeSlot((int) (found >>> 32));
        while (slots[slot] != 0) {
          slot = nextSlot(slot);
        }
        slots[slot] = found;
      }
    }
    lease.recycle(old);
    entries = lease.replace(entries, ENTRY_WORDS * size, lease.newLongs(ENTRY_WORDS * capacity()));
  }

  private static int hashLong(byte[] bytes, int start, int length) {
    if (PairCodec.carriesHash(bytes, start)) {
      return mix(Words.getInt(bytes, start + 1), 0);
    }
    long state = length;
    int last = start + length - Long.BYTES;
    for (int offset = start; offset < last; offset += Long.BYTES) {
      state = Long.rotateLeft((state ^ Words.getLong(bytes, offset)) * 0x9E3779B97F4A7C15L, 29);
    }
    return mix(state, Words.getLong(bytes, last));
  }

  private static int mix(long first, long second) {
    long mixed = (first ^ Long.rotateLeft(second * 0xC2B2AE3D27D4EB4FL, 32)) * 0x9E3779B97F4A7C15L;
    return (int) (((mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L) >>> 32);
  }
}
