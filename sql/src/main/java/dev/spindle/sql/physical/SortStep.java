package dev.spindle.sql.physical;

import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.operator.Sorter;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Orders all rows, or only finds the first of them. */
final class SortStep extends Step {
  static final long ALL = Long.MAX_VALUE;

  private final List<SortKey> keys;
  private final long count;

  SortStep(RelNode plan, Step input, List<SortKey> keys, long count) {
    super(count == ALL ? "Sort" : "Top " + count, plan, List.of(input));
    this.keys = keys;
    this.count = count;
  }

  static Work sorting(List<Type> types, List<SortKey> keys, long count) {
    return (batches, task) -> new Sorter(types, keys, task).first(count, batches);
  }

  @Override
  public String detail() {
    return describeOrder(keys);
  }

  @Override
  RDD<Batch> run(Execution execution, List<JoinFilter> filters) {
    Work sort = sorting(types(), keys, count);
    RDD<Batch> rows = execution.run(input(), count == ALL ? filters : List.of());
    if (rows.partitionCount() <= 1) {
      return transform(rows, sort);
    } else if (count != ALL) {
      return transform(Exchange.gather(transform(rows, sort), types(), execution), sort);
    }
    return RangeExchange.write(
            rows,
            types(),
            keys,
            bytes -> execution.tasks(bytes) == 1 ? 1 : execution.buckets((double) bytes),
            execution)
        .reduce(sort);
  }
}
