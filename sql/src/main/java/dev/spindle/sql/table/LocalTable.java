package dev.spindle.sql.table;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCodec;
import java.util.ArrayList;
import java.util.List;

/** Rows that the driver holds. */
public final class LocalTable implements Table {
  private final List<Field> fields;
  private final Batch rows;

  /** The batch may be of any size. */
  public LocalTable(List<Field> fields, Batch rows) {
    this.fields = List.copyOf(fields);
    this.rows = Batch.of(rows.columns(), rows.size());
  }

  /** The input of a query that reads no table. */
  public static LocalTable oneRow() {
    return new LocalTable(List.of(), Batch.of(List.of(), 1));
  }

  @Override
  public String describe() {
    return "local rows";
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public Statistics statistics() {
    return Statistics.ofRows(rows.size(), fields);
  }

  @Override
  public RDD<Batch> scan(int[] columns, List<Expression> filters, Driver driver) {
    long size = rows.size();
    int slices = (int) Math.max(1, Math.min(size, driver.defaultParallelism()));
    int count = size == 0 ? 0 : slices * (int) ((size - 1) / ((long) slices * Batch.ROWS) + 1);
    List<byte[]> encoded = new ArrayList<>();
    for (int part = 0; part < count; part++) {
      encoded.add(
          BatchCodec.encode(
              rows.project(columns)
                  .slice((int) (size * part / count), (int) (size * (part + 1) / count))));
    }
    return driver.lineage().parallelize(encoded, slices).map(BatchCodec::decode);
  }
}
