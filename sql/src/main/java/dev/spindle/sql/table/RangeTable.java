package dev.spindle.sql.table;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.LongVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column, {@code id}, of the numbers from {@code start} up to {@code end}. */
public record RangeTable(long start, long end, long step, int partitions) implements Table {
  public RangeTable {
    if (step == 0 || partitions < 1) {
      throw new AnalysisFailure("A range needs a step other than 0, and at least one partition.");
    }
  }

  @Override
  public String describe() {
    return "range(" + start + ", " + end + ", " + step + ")";
  }

  @Override
  public List<Field> fields() {
    return List.of(new Field("id", Type.LONG, false));
  }

  @Override
  public Statistics statistics() {
    double rows = count().doubleValue();
    return new Statistics(
        rows,
        List.of(
            new Statistics.Column(Math.min(start, end), Math.max(start, end), rows, Long.BYTES)));
  }

  @Override
  public RDD<Batch> scan(int[] columns, List<Expression> filters, Driver driver) {
    List<long[]> parts = new ArrayList<>();
    for (int part = 0; part < partitions; part++) {
      parts.add(
          new long[] {start + step * rowsBefore(part), rowsBefore(part + 1) - rowsBefore(part)});
    }
    long stride = step;
    return driver
        .lineage()
        .parallelize(parts, partitions)
        .transform(
            (partition, own, task) -> {
              long[] part = (long[]) requireNonNull(own.next());
              return new Numbers(part[0], part[1], stride, task)
                  .map(batch -> batch.project(columns));
            },
            false);
  }

  private BigInteger count() {
    return new BigDecimal(end)
        .subtract(new BigDecimal(start))
        .divide(new BigDecimal(step), 0, RoundingMode.CEILING)
        .toBigInteger()
        .max(BigInteger.ZERO);
  }

  private long rowsBefore(int part) {
    return count()
        .multiply(BigInteger.valueOf(part))
        .divide(BigInteger.valueOf(partitions))
        .longValue();
  }

  private static final class Numbers extends BatchCursor {
    private final long step;
    private final RunningTask task;
    private long next;
    private long remaining;

    Numbers(long first, long count, long step, RunningTask task) {
      this.next = first;
      this.remaining = count;
      this.step = step;
      this.task = task;
    }

    @Override
    protected @Nullable Batch produce() {
      task.checkNotAborted();
      if (remaining == 0) {
        return null;
      }
      // A range of all longs has more rows than a signed long counts.
      long[] values =
          new long[Long.compareUnsigned(remaining, Batch.ROWS) < 0 ? (int) remaining : Batch.ROWS];
      for (int row = 0; row < values.length; row++) {
        values[row] = next + step * row;
      }
      next += step * values.length;
      remaining -= values.length;
      return Batch.of(List.of(new LongVector(values, null)), values.length);
    }
  }
}
