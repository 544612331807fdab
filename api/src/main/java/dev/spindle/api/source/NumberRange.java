package dev.spindle.api.source;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The longs from {@code start} up to, or down to, and without {@code end}. */
public record NumberRange(long start, long end, long step, int slices)
    implements PartitionedSource<Integer, Object> {
  public NumberRange {
    if (step == 0 || slices < 1) {
      throw new IllegalArgumentException(
          "A range needs a step other than 0 and 1 partition or more, but is given "
              + step
              + " and "
              + slices
              + ".");
    }
  }

  @Override
  public List<Integer> listSplits() {
    return IntStream.range(0, slices).boxed().toList();
  }

  @Override
  public Stream<Object> read(Integer slice) {
    BigInteger first = firstIndex(slice);
    long firstValue = start + first.longValue() * step; // Overflows on the way cancel out.
    return LongStream.range(0, firstIndex(slice + 1).subtract(first).longValueExact())
        .mapToObj(index -> firstValue + index * step);
  }

  /** The distance between two longs may not fit in one. */
  private BigInteger firstIndex(int slice) {
    BigInteger stride = BigInteger.valueOf(step).abs();
    BigInteger distance =
        BigInteger.valueOf(end)
            .subtract(BigInteger.valueOf(start))
            .multiply(BigInteger.valueOf(Long.signum(step)));
    BigInteger count =
        distance.max(BigInteger.ZERO).add(stride).subtract(BigInteger.ONE).divide(stride);
    return count.multiply(BigInteger.valueOf(slice)).divide(BigInteger.valueOf(slices));
  }
}
