package dev.spindle.sql.table;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import java.util.List;

/** Rows that a plan can read. Lives on the driver. Two equal tables hold the same rows. */
public interface Table {
  /** One line for a plan, such as the format and the path. */
  String describe();

  List<Field> fields();

  /** May read metadata. Called only for plans that join or shuffle, but often. */
  Statistics statistics();

  /**
   * Returns batches of the given columns, of which there may be none.
   *
   * @param filters conditions on the table's own columns that each wanted row meets. The caller
   *     applies them again, so a table uses them only to pass over what cannot match.
   */
  RDD<Batch> scan(int[] columns, List<Expression> filters, Driver driver);
}
