package dev.spindle.sql.operator.key;

import dev.spindle.sql.vector.Batch;
import java.util.Arrays;

/**
 * Numbers different keys from 0, in the order in which they first come. Null is a value like any
 * other. Any number of threads may look up while none adds.
 */
public final class KeyIndex {
  public static final int ABSENT = -1;

  private static final long ODD = 0x9E3779B97F4A7C15L;
  private static final int FIRST_BITS = 4;

  private final KeyWords[] columns;

  /**
   * Pairs of a tag and a number plus one. The tag is a lone key's word, and else a hash of the
   * words.
   */
  private long[] slots = new long[2 << FIRST_BITS];

  /** The words of each key of several columns. */
  private long[] keyWords = new long[0];

  private int bits = FIRST_BITS;
  private int size;

  public KeyIndex(int width) {
    columns = new KeyWords[width];
    Arrays.setAll(columns, column -> new KeyWords());
  }

  public int size() {
    return size;
  }

  /** Returns each row's number, and gives new keys new ones. */
  public int[] add(Batch keys) {
    return numbers(keys, true);
  }

  /** Returns each row's number, or {@link #ABSENT}. */
  public int[] find(Batch keys) {
    return numbers(keys, false);
  }

  public long bytes() {
    long total = (long) Long.BYTES * (slots.length + (long) keyWords.length);
    for (KeyWords column : columns) {
      total += column.bytes();
    }
    return total;
  }

  private int[] numbers(Batch keys, boolean add) {
    int rows = keys.size();
    int[] numbers = new int[rows];
    if (columns.length == 0) {
      size = add && rows > 0 ? 1 : size;
      Arrays.fill(numbers, size - 1);
      return numbers;
    }
    long[][] words = new long[columns.length][];
    Arrays.setAll(words, column -> columns[column].of(keys.column(column), rows, add));
    long[] tags = columns.length == 1 ? words[0] : tags(words, rows);
    guess(tags, numbers);
    for (int column = 0; columns.length > 1 && column < columns.length; column++) {
      dropWrongGuesses(words[column], column, numbers);
    }
    for (int row = 0; row < rows; row++) {
      if (numbers[row] == ABSENT) {
        numbers[row] = search(tags[row], words, row, add);
      }
    }
    return numbers;
  }

  private static long[] tags(long[][] words, int rows) {
    long[] tags = new long[rows];
    for (long[] column : words) {
      for (int row = 0; row < rows; row++) {
        tags[row] = Long.rotateLeft(tags[row] * ODD, 31) + column[row];
      }
    }
    return tags;
  }

  /** Looks only at each key's first slot, without a branch, so that the cache misses overlap. */
  private void guess(long[] tags, int[] numbers) {
    long[] table = slots;
    for (int row = 0; row < numbers.length; row++) {
      int slot = firstSlot(tags[row]);
      long difference = table[slot] ^ tags[row];
      numbers[row] = (int) ((table[slot + 1] - 1) | ((difference | -difference) >> 63));
    }
  }

  private void dropWrongGuesses(long[] words, int column, int[] numbers) {
    for (int row = 0; row < numbers.length; row++) {
      if (numbers[row] != ABSENT
          && keyWords[numbers[row] * columns.length + column] != words[row]) {
        numbers[row] = ABSENT;
      }
    }
  }

  private int search(long tag, long[][] words, int row, boolean add) {
    int slot = firstSlot(tag);
    for (; slots[slot + 1] != 0; slot = nextSlot(slot)) {
      int number = (int) slots[slot + 1] - 1;
      if (slots[slot] == tag && (words.length == 1 || hasWords(number, words, row))) {
        return number;
      }
    }
    return add ? insert(slot, tag, words, row) : ABSENT;
  }

  private boolean hasWords(int number, long[][] words, int row) {
    for (int column = 0; column < words.length; column++) {
      if (keyWords[number * words.length + column] != words[column][row]) {
        return false;
      }
    }
    return true;
  }

  private int insert(int slot, long tag, long[][] words, int row) {
    int number = size++;
    slots[slot] = tag;
    slots[slot + 1] = size;
    if (words.length > 1) {
      if (keyWords.length < size * words.length) {
        keyWords = Arrays.copyOf(keyWords, 2 * size * words.length);
      }
      for (int column = 0; column < words.length; column++) {
        keyWords[number * words.length + column] = words[column][row];
      }
    }
    // A small table is kept sparse, so that nearly every key lies in its first slot.
    if ((long) size << (bits < 12 ? 3 : 1) > 1L << bits) {
      grow();
    }
    return number;
  }

  private void grow() {
    long[] old = slots;
    bits++;
    slots = new long[2 * old.length];
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        int slot = firstSlot(old[from]);
        while (slots[slot + 1] != 0) {
          slot = nextSlot(slot);
        }
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }

  private int firstSlot(long tag) {
    return (int) (((tag ^ (tag >>> 32)) * ODD) >>> (Long.SIZE - bits)) << 1;
  }

  private int nextSlot(int slot) {
    return (slot + 2) & (slots.length - 1);
  }
}
