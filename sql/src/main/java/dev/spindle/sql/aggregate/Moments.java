package dev.spindle.sql.aggregate;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.DoubleBuilder;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.Arrays;
import java.util.Collections;

/**
 * The central moments of one variable, up to the fourth, and with a second variable their
 * covariance. A row is merged as a sample of one, by the pairwise formulas of Chan, Golub and
 * LeVeque and of Pébay, which stay accurate where the mean is large.
 */
final class Moments implements Accumulator {
  private static final int COUNT = 0;
  private static final int MEAN = 1;
  private static final int SQUARES = 2;

  // With one variable.
  private static final int CUBES = 3;
  private static final int FOURTHS = 4;

  // With two.
  private static final int OTHER_MEAN = 3;
  private static final int OTHER_SQUARES = 4;
  private static final int PRODUCTS = 5;

  private static final int WIDTH = 6;

  /** What is made of the moments. */
  enum Measure {
    VAR_POP(1),
    VAR_SAMP(1),
    STDDEV_POP(1),
    STDDEV_SAMP(1),
    SKEWNESS(1),
    KURTOSIS(1),
    COVAR_POP(2),
    COVAR_SAMP(2),
    CORR(2);

    final int variables;

    Measure(int variables) {
      this.variables = variables;
    }
  }

  private final Measure measure;
  private final double[] sample = new double[WIDTH];
  private double[] state = new double[0];

  private Moments(Measure measure) {
    this.measure = measure;
  }

  static AggregateFunction function(Measure measure) {
    return new Bound(
        Type.DOUBLE, Collections.nCopies(WIDTH, Type.DOUBLE), () -> new Moments(measure));
  }

  @Override
  public void resize(int capacity) {
    state = Arrays.copyOf(state, Math.multiplyExact(WIDTH, capacity));
  }

  @Override
  public void add(int[] groups, Batch arguments, int from, int to) {
    DoubleVector first = (DoubleVector) arguments.column(0);
    DoubleVector last = (DoubleVector) arguments.column(measure.variables - 1);
    Arrays.fill(sample, 0);
    sample[COUNT] = 1;
    for (int row = from; row < to; row++) {
      if (!first.isNull(row) && !last.isNull(row)) {
        sample[MEAN] = first.values()[row];
        if (measure.variables == 2) {
          sample[OTHER_MEAN] = last.values()[row];
        }
        absorbSample(WIDTH * groups[row]);
      }
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    for (int row = 0; row < states.size(); row++) {
      for (int part = 0; part < WIDTH; part++) {
        sample[part] = ((DoubleVector) states.column(part)).values()[row];
      }
      if (sample[COUNT] > 0) {
        absorbSample(WIDTH * groups[row]);
      }
    }
  }

  @Override
  public void writeState(int group, BatchBuilder states, int firstColumn) {
    for (int part = 0; part < WIDTH; part++) {
      ((DoubleBuilder) states.column(firstColumn + part)).addDouble(state[WIDTH * group + part]);
    }
  }

  @Override
  public void writeResult(int group, VectorBuilder results) {
    int at = WIDTH * group;
    double count = state[at + COUNT];
    double squares = state[at + SQUARES];
    double divisor =
        switch (measure) {
          case VAR_POP, STDDEV_POP, COVAR_POP -> count;
          case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> count - 1;
          case SKEWNESS -> Math.sqrt(squares * squares * squares);
          case KURTOSIS -> squares * squares;
          case CORR -> Math.sqrt(squares * state[at + OTHER_SQUARES]);
        };
    if (count == 0 || divisor == 0) {
      results.addNull();
      return;
    }
    ((DoubleBuilder) results)
        .addDouble(
            switch (measure) {
              case VAR_POP, VAR_SAMP -> squares / divisor;
              case STDDEV_POP, STDDEV_SAMP -> Math.sqrt(squares / divisor);
              case SKEWNESS -> Math.sqrt(count) * state[at + CUBES] / divisor;
              case KURTOSIS -> count * state[at + FOURTHS] / divisor - 3;
              case COVAR_POP, COVAR_SAMP, CORR -> state[at + PRODUCTS] / divisor;
            });
  }

  @Override
  public long bytes() {
    return (long) Double.BYTES * state.length;
  }

  private void absorbSample(int at) {
    double ours = state[at + COUNT];
    double theirs = sample[COUNT];
    double count = ours + theirs;
    double gap = sample[MEAN] - state[at + MEAN];
    double share = gap / count;
    double pairs = ours * theirs;
    if (measure.variables == 2) {
      double otherGap = sample[OTHER_MEAN] - state[at + OTHER_MEAN];
      double otherShare = otherGap / count;
      state[at + PRODUCTS] += sample[PRODUCTS] + pairs * gap * otherShare;
      state[at + OTHER_SQUARES] += sample[OTHER_SQUARES] + pairs * otherGap * otherShare;
      state[at + OTHER_MEAN] += otherShare * theirs;
    } else if (measure == Measure.SKEWNESS || measure == Measure.KURTOSIS) {
      state[at + FOURTHS] +=
          sample[FOURTHS]
              + pairs * gap * share * share * share * (ours * ours - pairs + theirs * theirs)
              + 6
                  * share
                  * share
                  * (ours * ours * sample[SQUARES] + theirs * theirs * state[at + SQUARES])
              + 4 * share * (ours * sample[CUBES] - theirs * state[at + CUBES]);
      state[at + CUBES] +=
          sample[CUBES]
              + pairs * gap * share * share * (ours - theirs)
              + 3 * share * (ours * sample[SQUARES] - theirs * state[at + SQUARES]);
    }
    state[at + SQUARES] += sample[SQUARES] + pairs * gap * share;
    state[at + MEAN] += share * theirs;
    state[at + COUNT] = count;
  }
}
