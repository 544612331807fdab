package dev.spindle.sql.function.kernel;

import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Applies a function to each row of a batch. */
interface Loops {
  /** The arguments, and the rows to skip. */
  final class Input {
    final Cursor cursor;
    final boolean @Nullable [] nulls;
    final int rows;

    Input(Cursor cursor, boolean @Nullable [] nulls, int rows) {
      this.cursor = cursor;
      this.nulls = nulls;
      this.rows = rows;
    }
  }

  Vector ofLong(Kernels.LongUnary function);

  Vector ofLongs(Kernels.LongBinary function);

  Vector ofDouble(Kernels.DoubleUnary function);

  Vector ofDoubles(Kernels.DoubleBinary function);

  Vector toLong(Kernels.ToLong function);

  Vector toDouble(Kernels.ToDouble function);

  Vector toBytes(Kernels.ToBytes function);

  Vector toRange(Kernels.ToRange function);

  Vector toBuilder(Kernels.ToBuilder function, Layout layout);
}
