package dev.spindle.sql.function.kernel;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.pipeline.Specializer;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Each function gets a copy of this class from {@link Specializer}, and is inlined into it. */
final class LoopTemplate implements Loops {
  private final Cursor in;
  private final boolean @Nullable [] nulls;
  private final int rows;

  LoopTemplate(Input input) {
    this.in = input.cursor;
    this.nulls = input.nulls;
    this.rows = input.rows;
  }

  @Override
  public Vector ofLong(Kernels.LongUnary function) {
    long[] values = ((LongVector) in.vector(0)).values();
    long[] results = new long[rows];
    for (int row = 0; row < results.length; row++) {
      if (nulls == null || !nulls[row]) {
        results[row] = function.apply(values[row]);
      }
    }
    return new LongVector(results, nulls);
  }

  @Override
  public Vector ofLongs(Kernels.LongBinary function) {
    long[] left = ((LongVector) in.vector(0)).values();
    long[] right = ((LongVector) in.vector(1)).values();
    long[] results = new long[rows];
    for (int row = 0; row < results.length; row++) {
      if (nulls == null || !nulls[row]) {
        results[row] = function.apply(left[row], right[row]);
      }
    }
    return new LongVector(results, nulls);
  }

  @Override
  public Vector ofDouble(Kernels.DoubleUnary function) {
    double[] values = ((DoubleVector) in.vector(0)).values();
    double[] results = new double[rows];
    for (int row = 0; row < results.length; row++) {
      results[row] = function.apply(values[row]);
    }
    return new DoubleVector(results, nulls);
  }

  @Override
  public Vector ofDoubles(Kernels.DoubleBinary function) {
    double[] left = ((DoubleVector) in.vector(0)).values();
    double[] right = ((DoubleVector) in.vector(1)).values();
    double[] results = new double[rows];
    for (int row = 0; row < results.length; row++) {
      results[row] = function.apply(left[row], right[row]);
    }
    return new DoubleVector(results, nulls);
  }

  @Override
  public Vector toLong(Kernels.ToLong function) {
    long[] results = new long[rows];
    for (int row = 0; row < results.length; row++) {
      if (moveTo(row)) {
        results[row] = function.apply(in);
      }
    }
    return new LongVector(results, nulls);
  }

  @Override
  public Vector toDouble(Kernels.ToDouble function) {
    double[] results = new double[rows];
    for (int row = 0; row < results.length; row++) {
      if (moveTo(row)) {
        results[row] = function.apply(in);
      }
    }
    return new DoubleVector(results, nulls);
  }

  @Override
  public Vector toBytes(Kernels.ToBytes function) {
    ByteOutput out = new ByteOutput(rows * Long.BYTES);
    int[] starts = new int[rows];
    int[] lengths = new int[rows];
    for (int row = 0; row < starts.length; row++) {
      if (moveTo(row)) {
        starts[row] = out.size();
        function.write(in, out);
        lengths[row] = out.size() - starts[row];
      }
    }
    return new BytesVector(out.array(), starts, lengths, nulls);
  }

  @Override
  public Vector toRange(Kernels.ToRange function) {
    int[] starts = new int[rows];
    int[] lengths = new int[rows];
    for (int row = 0; row < starts.length; row++) {
      if (moveTo(row)) {
        long range = function.apply(in);
        starts[row] = (int) (range >>> Integer.SIZE);
        lengths[row] = (int) range;
      }
    }
    return new BytesVector(in.data(0), starts, lengths, nulls);
  }

  @Override
  public Vector toBuilder(Kernels.ToBuilder function, Layout layout) {
    VectorBuilder out = VectorBuilder.of(layout, rows);
    for (int row = 0; row < rows; row++) {
      if (moveTo(row)) {
        function.add(in, out);
      } else {
        out.addNull();
      }
    }
    return out.build();
  }

  private boolean moveTo(int row) {
    in.row = row;
    return nulls == null || !nulls[row];
  }
}
