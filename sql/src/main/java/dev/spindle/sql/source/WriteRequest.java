package dev.spindle.sql.source;

import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.engine.Engine;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;

/** Rows to save, at the place that the option {@code path} names. */
public record WriteRequest(
    SourceContext context,
    List<Field> fields,
    Query query,
    List<String> partitionBy,
    Mode mode,
    Options options) {
  /** What becomes of data that is there already. */
  public enum Mode {
    APPEND,
    OVERWRITE,
    ERROR_IF_EXISTS,
    IGNORE
  }

  /** Runs no job until it is asked, so that a save that is refused or ignored costs nothing. */
  public interface Query {
    /** Runs an action on the rows, each partition sorted by these columns if there are any. */
    void run(int[] sortedBy, Consumer<RDD<Batch>> action);

    static Query of(Engine engine, RelNode plan, List<Field> fields) {
      return (sortedBy, action) -> {
        List<SortKey> keys =
            Arrays.stream(sortedBy)
                .mapToObj(
                    column -> SortKey.ascending(new ColumnRef(column, fields.get(column).type())))
                .toList();
        engine.run(
            keys.isEmpty() ? plan : Plans.sortWithin(plan, keys),
            rows -> {
              action.accept(rows);
              return rows;
            });
      };
    }
  }
}
