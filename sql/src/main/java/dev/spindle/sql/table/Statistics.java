package dev.spindle.sql.table;

import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Estimates that steer plans. No answer depends on them.
 *
 * @param columns one for each of the table's columns
 */
public record Statistics(double rows, List<Column> columns) {
  private static final double GUESSED_VALUE_BYTES = 24;

  /**
   * What is known of one column.
   *
   * @param min boxed, or null if not known
   * @param max boxed, or null if not known
   * @param distinct the number of different values, or 0 if not known
   * @param bytes what one value takes in a batch
   */
  public record Column(@Nullable Object min, @Nullable Object max, double distinct, double bytes) {
    public static Column unknown(Type type) {
      boolean fixed = type.layout() != Layout.BYTES && type.layout() != Layout.NESTED;
      return new Column(null, null, 0, Long.BYTES + (fixed ? 0 : GUESSED_VALUE_BYTES));
    }
  }

  public static Statistics ofRows(double rows, List<Field> fields) {
    return new Statistics(
        rows, fields.stream().map(field -> Column.unknown(field.type())).toList());
  }

  public double bytes() {
    return rows * columns.stream().mapToDouble(Column::bytes).sum();
  }
}
