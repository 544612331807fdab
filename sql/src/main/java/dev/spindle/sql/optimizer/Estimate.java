package dev.spindle.sql.optimizer;

import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A guess at a plan's rows. No answer depends on it. */
public record Estimate(double rows, List<Column> columns) {
  /**
   * A guess at one column.
   *
   * @param min NaN if not known, as is {@code max}
   * @param distinct how many values it had where it came from, before any filter
   * @param originRows how many rows there were
   */
  public record Column(double min, double max, double distinct, double originRows, double bytes) {
    static Column of(Statistics.Column known, Type type, double rows) {
      double min = known.min() instanceof Number number ? number.doubleValue() : Double.NaN;
      double max = known.max() instanceof Number number ? number.doubleValue() : Double.NaN;
      double distinct = known.distinct() > 0 ? known.distinct() : rows;
      if (type.layout() == Layout.LONG && max >= min) {
        distinct = Math.min(distinct, max - min + 1);
      }
      return new Column(min, max, Math.max(1, Math.min(distinct, rows)), rows, known.bytes());
    }

    static Column unknown(Type type, double rows) {
      return of(Statistics.Column.unknown(type), type, rows);
    }
  }

  public Estimate {
    rows = Math.max(1, rows);
  }

  public double bytes() {
    return rows * (1 + columns.stream().mapToDouble(Column::bytes).sum());
  }

  /** A call is taken to have as many values as the most varied column that it reads. */
  public Column of(Expression expression) {
    if (expression instanceof ColumnRef column) {
      return columns.get(column.index());
    }
    Column widest =
        expression.columns().stream()
            .mapToObj(columns::get)
            .max(Comparator.comparingDouble(Column::distinct))
            .orElse(
                new Column(Double.NaN, Double.NaN, expression.deterministic() ? 1 : rows, rows, 0));
    return new Column(
        Double.NaN,
        Double.NaN,
        widest.distinct(),
        widest.originRows(),
        Column.unknown(expression.type(), rows).bytes());
  }

  /** How many different combinations these expressions had before any filter. */
  public double distinct(List<Expression> keys) {
    double product =
        keys.stream()
            .mapToDouble(key -> of(key).distinct())
            .reduce(1, (first, second) -> first * second);
    return Math.min(product, originRows(keys));
  }

  double originRows(List<Expression> keys) {
    return keys.stream().mapToDouble(key -> of(key).originRows()).max().orElse(1);
  }

  Estimate withRows(double newRows) {
    return new Estimate(newRows, columns);
  }

  Estimate beside(List<Column> more) {
    return new Estimate(rows, Stream.concat(columns.stream(), more.stream()).toList());
  }
}
