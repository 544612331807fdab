package dev.spindle.sql.operator.key;

import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.LongVector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * A Bloom filter of keys, with each key's bits in one word, and the range of the first column if
 * that holds numbers. It has no false negatives.
 */
public final class KeyFilter implements Serializable {
  private static final int SEED = -2;
  private static final int KEYS_PER_WORD = 5;

  private final long[] words;
  private long smallest = Long.MAX_VALUE;
  private long largest = Long.MIN_VALUE;

  public KeyFilter(long expectedKeys) {
    words = new long[Math.toIntExact(64 + expectedKeys / KEYS_PER_WORD)];
  }

  public void add(Batch keys) {
    for (long hash : Hashes.of(keys, SEED)) {
      words[word(hash)] |= bits(hash);
    }
    if (keys.column(0) instanceof LongVector numbers) {
      for (int row = 0; row < keys.size(); row++) {
        if (!numbers.isNull(row)) {
          smallest = Math.min(smallest, numbers.values()[row]);
          largest = Math.max(largest, numbers.values()[row]);
        }
      }
    }
  }

  /** Takes in a filter for as many expected keys. */
  public KeyFilter merge(KeyFilter other) {
    Arrays.setAll(words, index -> words[index] | other.words[index]);
    smallest = Math.min(smallest, other.smallest);
    largest = Math.max(largest, other.largest);
    return this;
  }

  /** Conditions that the first column of each added key meets, unless it is null. */
  public List<Expression> range(Expression column) {
    if (smallest > largest) {
      return List.of();
    }
    return List.of(
        Comparison.GREATER_OR_EQUAL.apply(column, new Literal(smallest, column.type())),
        Comparison.LESS_OR_EQUAL.apply(column, new Literal(largest, column.type())));
  }

  /** The rows whose keys, in these columns, may have been added. */
  public Batch keep(Batch batch, int[] keyColumns) {
    long[] hashes = Hashes.of(batch.project(keyColumns), SEED);
    int[] rows = new int[hashes.length];
    int count = 0;
    for (int row = 0; row < hashes.length; row++) {
      long missing = ~words[word(hashes[row])] & bits(hashes[row]);
      rows[count] = row;
      count += (int) (~(missing | -missing) >>> 63);
    }
    return count == rows.length ? batch : batch.select(rows, count);
  }

  private int word(long hash) {
    return (int) (((hash >>> 32) * words.length) >>> 32);
  }

  private static long bits(long hash) {
    return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
  }
}
