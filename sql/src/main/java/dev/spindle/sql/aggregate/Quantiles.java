package dev.spindle.sql.aggregate;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ranks of some doubles. A value on level n stands for 2 to the power of n; a full level is
 * sorted and sends every other value up. With no limit on a level, it is exact.
 */
final class Quantiles implements PerGroup.State {
  /** Turns the ranks into a boxed result. */
  interface Reading extends Serializable {
    Object of(Quantiles ranks);
  }

  private static final class Level {
    double[] values = new double[4];
    int size;
    int halvings;
  }

  private final List<Level> levels = new ArrayList<>();
  private final int levelLimit;
  private final Reading reading;

  Quantiles(int levelLimit, Reading reading) {
    this.levelLimit = levelLimit;
    this.reading = reading;
  }

  /** Interpolates between the two nearest values. */
  double continuous(double fraction) {
    double position = fraction * (count() - 1);
    double below = Math.floor(position);
    double above = Math.ceil(position);
    double lower = valueAt((long) below);
    double higher = valueAt((long) above);
    return lower == higher ? lower : (above - position) * lower + (position - below) * higher;
  }

  /** The first value that at least this fraction of all do not exceed. */
  double discrete(double fraction) {
    return valueAt(Math.max(0, (long) Math.ceil(fraction * count()) - 1));
  }

  @Override
  public void add(Object value) {
    insert(0, (Double) value);
  }

  @Override
  public void merge(Object saved) {
    ByteInput in = new ByteInput((byte[]) saved);
    for (int level = 0; in.position() < in.array().length; level++) {
      for (int remaining = in.readInt(); remaining > 0; remaining--) {
        insert(level, Double.longBitsToDouble(in.readLong()));
      }
    }
  }

  @Override
  public Object save() {
    ByteOutput out = new ByteOutput(0);
    for (Level level : levels) {
      out.writeInt(level.size);
      for (int i = 0; i < level.size; i++) {
        out.writeLong(Double.doubleToRawLongBits(level.values[i]));
      }
    }
    return out.toByteArray();
  }

  @Override
  public @Nullable Object result() {
    levels.forEach(level -> Arrays.sort(level.values, 0, level.size));
    return levels.isEmpty() ? null : reading.of(this);
  }

  @Override
  public long bytes() {
    long total = 128;
    for (Level level : levels) {
      total += (long) Double.BYTES * level.values.length;
    }
    return total;
  }

  private long count() {
    return IntStream.range(0, levels.size())
        .mapToLong(level -> (long) levels.get(level).size << level)
        .sum();
  }

  /** Walks the sorted levels side by side. */
  private double valueAt(long rank) {
    if (levels.size() == 1) {
      return levels.get(0).values[(int) rank];
    }
    int[] next = new int[levels.size()];
    double value = Double.NaN;
    for (long passed = 0; passed <= rank; ) {
      int smallest = -1;
      for (int index = 0; index < next.length; index++) {
        Level level = levels.get(index);
        if (next[index] < level.size
            && (smallest < 0 || Double.compare(level.values[next[index]], value) < 0)) {
          smallest = index;
          value = level.values[next[index]];
        }
      }
      next[smallest]++;
      passed += 1L << smallest;
    }
    return value;
  }

  private void insert(int index, double value) {
    while (levels.size() <= index) {
      levels.add(new Level());
    }
    Level level = levels.get(index);
    if (level.size == level.values.length) {
      level.values = Arrays.copyOf(level.values, level.size + level.size / 2);
    }
    level.values[level.size++] = value;
    if (level.size >= levelLimit && level.size % 2 == 0) {
      Arrays.sort(level.values, 0, level.size);
      // Taking the odd and the even ones in turn cancels their errors.
      for (int i = level.halvings++ % 2; i < level.size; i += 2) {
        insert(index + 1, level.values[i]);
      }
      level.size = 0;
    }
  }
}
