package dev.spindle.api.statistics;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how many records are distinct. It keeps their 64-bit hashes, and so is all but exact,
 * until those would take more room than a HyperLogLog sketch. The sketch is read with Ertl's
 * improved estimator, which needs no table of biases.
 */
final class DistinctCounter implements Serializable {
  /** Counts up to half of this are exact however small the sketch. */
  private static final int HASHES_ALWAYS_KEPT = 512;

  private final int precision;

  /** Unsorted, with repeats, up to {@code hashCount}. Unused once there are registers. */
  private long[] hashes = new long[2];

  private int hashCount;
  private byte @Nullable [] registers;

  /** A sketch has 2 to the power of {@code precision} registers. */
  DistinctCounter(int precision) {
    this.precision = precision;
  }

  DistinctCounter add(@Nullable Object record) {
    addHash(hash(record));
    return this;
  }

  DistinctCounter merge(DistinctCounter other) {
    byte[] theirs = other.registers;
    if (theirs == null) {
      Arrays.stream(other.hashes, 0, other.hashCount).forEach(this::addHash);
    } else {
      byte[] ours = toSketch();
      for (int i = 0; i < ours.length; i++) {
        ours[i] = (byte) Math.max(ours[i], theirs[i]);
      }
    }
    return this;
  }

  long estimate() {
    if (registers == null) {
      dropRepeats();
      return hashCount;
    }
    int[] registersAtRank = new int[Long.SIZE];
    for (byte rank : registers) {
      registersAtRank[rank]++;
    }
    double size = registers.length;
    double sum = size * correctionForEmpty(registersAtRank[0] / size);
    for (int rank = 1; rank < Long.SIZE; rank++) {
      sum += Math.scalb((double) registersAtRank[rank], -rank);
    }
    return Math.round(size * size / (2 * Math.log(2) * sum));
  }

  private void addHash(long hash) {
    if (registers == null && hashCount == hashes.length) {
      makeRoom();
    }
    if (registers == null) {
      hashes[hashCount++] = hash;
    } else {
      int register = (int) (hash >>> (Long.SIZE - precision));
      int rank = Math.min(Long.numberOfLeadingZeros(hash << precision), Long.SIZE - precision) + 1;
      registers[register] = (byte) Math.max(registers[register], rank);
    }
  }

  private void makeRoom() {
    dropRepeats();
    if (hashCount > hashes.length / 2) {
      if (hashes.length >= Math.max(HASHES_ALWAYS_KEPT, (1 << precision) / Long.BYTES)) {
        toSketch();
      } else {
        hashes = Arrays.copyOf(hashes, 2 * hashes.length);
      }
    }
  }

  private void dropRepeats() {
    Arrays.sort(hashes, 0, hashCount);
    int kept = 0;
    for (int i = 0; i < hashCount; i++) {
      if (kept == 0 || hashes[i] != hashes[kept - 1]) {
        hashes[kept++] = hashes[i];
      }
    }
    hashCount = kept;
  }

  private byte[] toSketch() {
    byte[] sketch = registers;
    if (sketch == null) {
      sketch = new byte[1 << precision];
      registers = sketch;
      Arrays.stream(hashes, 0, hashCount).forEach(this::addHash);
      hashes = new long[0];
      hashCount = 0;
    }
    return sketch;
  }

  /** The series x + x^2 + 2x^4 + 4x^8 + ... */
  private static double correctionForEmpty(double emptyShare) {
    double sum = emptyShare;
    double weight = 1;
    for (double power = emptyShare * emptyShare; power > 0; power *= power) {
      sum += power * weight;
      weight *= 2;
    }
    return sum;
  }

  /**
   * Hash codes are too short and collide too regularly, so anything but a number or bytes is hashed
   * by its text.
   */
  private static long hash(@Nullable Object record) {
    if (record instanceof Long || record instanceof Integer) {
      return new SplittableRandom(((Number) record).longValue()).nextLong();
    }
    if (record instanceof Double number) {
      return new SplittableRandom(Double.doubleToLongBits(number)).nextLong();
    }
    byte[] bytes =
        record instanceof byte[] array
            ? array
            : String.valueOf(record).getBytes(StandardCharsets.UTF_8);
    return MurmurHash3.hash128x64(bytes)[0];
  }
}
