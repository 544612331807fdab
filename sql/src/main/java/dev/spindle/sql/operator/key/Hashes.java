package dev.spindle.sql.operator.key;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Values;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.WideVector;
import java.util.Arrays;

/** Hashes that are the same in every JVM, and for all values that compare as equal. */
public final class Hashes {
  private static final long ODD = 0x9E3779B97F4A7C15L;
  private static final long OF_NULL = 0x5851F42D4C957F2DL;

  private Hashes() {}

  /** One for each row. Those of different seeds are unrelated. */
  public static long[] of(Batch keys, int seed) {
    long[] hashes = new long[keys.size()];
    Arrays.fill(hashes, mix(seed + 1));
    for (Vector column : keys.columns()) {
      long[] words = words(column, keys.size());
      boolean[] nulls = column.nulls();
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = mix(hashes[row] + (nulls != null && nulls[row] ? OF_NULL : words[row]));
      }
    }
    return hashes;
  }

  /** Each row's bucket, from 0 up to {@code count}. */
  public static int[] buckets(Batch keys, int seed, int count) {
    int[] buckets = new int[keys.size()];
    if (count > 1) {
      long[] hashes = of(keys, seed);
      for (int row = 0; row < buckets.length; row++) {
        buckets[row] = (int) (((hashes[row] >>> 32) * count) >>> 32);
      }
    }
    return buckets;
  }

  static long ofBytes(byte[] data, int start, int length) {
    long hash = length;
    int end = start + length;
    for (; start + Long.BYTES < end; start += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Words.getLong(data, start)) * ODD, 29);
    }
    return mix(hash * ODD ^ Words.getPartial(data, start, end - start));
  }

  static long mix(long value) {
    long mixed = (value ^ (value >>> 32)) * ODD;
    mixed = (mixed ^ (mixed >>> 29)) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 32);
  }

  private static long[] words(Vector column, int rows) {
    if (column instanceof LongVector longs) {
      return longs.values();
    } else if (column instanceof DoubleVector doubles) {
      return doubles.ordinals(rows);
    }
    long[] words = new long[rows];
    if (column instanceof BytesVector bytes) {
      for (int row = 0; row < rows; row++) {
        words[row] = ofBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
      }
      return words;
    }
    ByteOutput encoded = new ByteOutput(0);
    for (int row = 0; row < rows; row++) {
      if (column instanceof WideVector wide && wide.isSmall(row)) {
        words[row] = wide.small()[row];
      } else {
        encoded.truncate(0);
        Values.writeKey(column.get(row), encoded);
        words[row] = ofBytes(encoded.array(), 0, encoded.size());
      }
    }
    return words;
  }
}
