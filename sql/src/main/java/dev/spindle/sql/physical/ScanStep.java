package dev.spindle.sql.physical;

import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.plan.Scan;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Reads a table, and keeps the rows that meet some conditions. */
final class ScanStep extends Step {
  private final Scan scan;
  private final List<Expression> conditions;

  /** The plan is the scan, or the filter above it. */
  ScanStep(RelNode plan, Scan scan, List<Expression> conditions) {
    super("Scan", plan, List.of());
    this.scan = scan;
    this.conditions = conditions;
  }

  @Override
  public String detail() {
    return scan.table().describe()
        + " ["
        + describe(Terms.columns(scan))
        + "]"
        + (conditions.isEmpty() ? "" : " where " + describe(conditions));
  }

  @Override
  RDD<Batch> run(Execution execution, List<JoinFilter> filters) {
    List<Expression> known = new ArrayList<>(conditions);
    for (JoinFilter filter : filters) {
      known.addAll(filter.keys().value().range(Terms.columns(scan).get(filter.columns().get(0))));
    }
    RDD<Batch> read =
        scan.table()
            .scan(
                scan.columns().stream().mapToInt(Integer::intValue).toArray(),
                known.stream()
                    .map(condition -> condition.moveColumns(scan.columns()::get))
                    .toList(),
                execution.driver());
    List<Expression> own = conditions;
    return JoinFilter.applyAll(filters, map(read, batch -> Streams.filter(batch, own)));
  }
}
