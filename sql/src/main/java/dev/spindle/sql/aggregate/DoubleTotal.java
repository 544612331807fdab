package dev.spindle.sql.aggregate;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.DoubleBuilder;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/** Adds doubles in the order of their rows. */
final class DoubleTotal extends Total {
  private double[] sums = new double[0];

  private DoubleTotal(boolean averages) {
    super(averages);
  }

  static AggregateFunction function(boolean averages) {
    return new Bound(Type.DOUBLE, List.of(Type.LONG, Type.DOUBLE), () -> new DoubleTotal(averages));
  }

  @Override
  void resizeSums(int newCapacity) {
    sums = Arrays.copyOf(sums, newCapacity);
  }

  @Override
  void addSums(int[] groups, Vector values, int from, int to) {
    double[] totals = sums;
    double[] numbers = ((DoubleVector) values).values();
    boolean[] nulls = values.nulls();
    for (int row = from; row < to; row++) {
      totals[groups[row]] += nulls != null && nulls[row] ? 0 : numbers[row];
    }
  }

  @Override
  void writePartialSum(int group, VectorBuilder out) {
    writeSum(group, out);
  }

  @Override
  void writeSum(int group, VectorBuilder out) {
    ((DoubleBuilder) out).addDouble(sums[group]);
  }

  @Override
  void writeAverage(int group, long values, VectorBuilder out) {
    ((DoubleBuilder) out).addDouble(sums[group] / values);
  }
}
