package dev.spindle.core.codec;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one value, by identity, with where each was written. The first few are only
 * compared, because giving an object its identity hash costs more than encoding a small one.
 */
final class SeenObjects {
  private static final int MAX_SCANNED = 32;
  private static final int MAX_KEPT = 1024;
  private static final int INITIAL = 4;

  private @Nullable Object[] objects = new Object[INITIAL];

  /** Complemented while the object's parts are being written. */
  private int[] offsets = new int[INITIAL];

  /**
   * Open addressing. A slot holds a hash in its high half and an index plus one in its low half.
   */
  private long[] slots = {};

  private int size;

  /** Returns the new index of the object, or the complement of the one that it has already. */
  int add(Object object, int offset) {
    int known = size < MAX_SCANNED ? scan(object) : findOrClaimSlot(object);
    if (known >= 0) {
      return ~known;
    }
    if (size == objects.length) {
      objects = Arrays.copyOf(objects, 2 * size);
      offsets = Arrays.copyOf(offsets, 2 * size);
    }
    objects[size] = object;
    offsets[size] = ~offset;
    if (++size == MAX_SCANNED) {
      hashScannedObjects();
    }
    return size - 1;
  }

  void finish(int index) {
    offsets[index] = ~offsets[index];
  }

  boolean isFinished(int index) {
    return offsets[index] >= 0;
  }

  int offset(int index) {
    return isFinished(index) ? offsets[index] : ~offsets[index];
  }

  void clear() {
    if (size > MAX_KEPT) {
      objects = new Object[INITIAL];
      offsets = new int[INITIAL];
      slots = new long[0];
    } else {
      for (int i = 0; i < size; i++) {
        objects[i] = null;
      }
    }
    size = 0;
  }

  private int scan(Object object) {
    for (int i = 0; i < size; i++) {
      if (objects[i] == object) {
        return i;
      }
    }
    return -1;
  }

  private void hashScannedObjects() {
    slots = new long[4 * MAX_SCANNED];
    for (int i = 0; i < size; i++) {
      insert(slot(System.identityHashCode(objects[i]), i));
    }
  }

  private int findOrClaimSlot(Object object) {
    if (2 * size >= slots.length) {
      long[] old = slots;
      slots = new long[2 * old.length];
      for (long slot : old) {
        if (slot != 0) {
          insert(slot);
        }
      }
    }
    int hash = System.identityHashCode(object);
    int mask = slots.length - 1;
    for (int i = hash & mask; ; i = (i + 1) & mask) {
      long slot = slots[i];
      if (slot == 0) {
        slots[i] = slot(hash, size);
        return -1;
      }
      if ((int) (slot >>> 32) == hash && objects[(int) slot - 1] == object) {
        return (int) slot - 1;
      }
    }
  }

  private void insert(long slot) {
    int mask = slots.length - 1;
    int i = (int) (slot >>> 32) & mask;
    while (slots[i] != 0) {
      i = (i + 1) & mask;
    }
    slots[i] = slot;
  }

  private static long slot(int hash, int index) {
    return ((long) hash << 32) | (index + 1);
  }
}
