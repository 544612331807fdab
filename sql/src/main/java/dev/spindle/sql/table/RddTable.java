package dev.spindle.sql.table;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import java.util.List;
import java.util.function.Supplier;

/** Batches that an RDD makes, such as from a user's objects. */
public final class RddTable implements Table {
  /** Large, so that a side of known size is taken for the smaller one in a join. */
  public static final double UNKNOWN_ROWS = 1e8;

  private final String description;
  private final List<Field> fields;
  private final Supplier<RDD<Batch>> batches;

  /** The supplier is called for each query that runs, so it may itself run a plan. */
  public RddTable(String description, List<Field> fields, Supplier<RDD<Batch>> batches) {
    this.description = description;
    this.fields = List.copyOf(fields);
    this.batches = batches;
  }

  @Override
  public String describe() {
    return description;
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public Statistics statistics() {
    return Statistics.ofRows(UNKNOWN_ROWS, fields);
  }

  @Override
  public RDD<Batch> scan(int[] columns, List<Expression> filters, Driver driver) {
    return batches.get().map(batch -> batch.project(columns));
  }
}
