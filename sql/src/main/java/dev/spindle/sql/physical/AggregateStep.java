package dev.spindle.sql.physical;

import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.operator.Aggregator;
import dev.spindle.sql.vector.Batch;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;

/** Aggregates each partition, shuffles the groups' states by their keys, and merges them. */
final class AggregateStep extends Step {
  private final Aggregator aggregator;

  AggregateStep(RelNode plan, Step input, Aggregator aggregator) {
    super("Aggregate", plan, List.of(input));
    this.aggregator = aggregator;
  }

  @Override
  public String detail() {
    String calls =
        aggregator.calls().stream()
            .map(call -> call.describe(input()::columnName))
            .collect(Collectors.joining(", "));
    return aggregator.keys().isEmpty()
        ? calls
        : (calls + " by " + input().describe(aggregator.keys())).strip();
  }

  @Override
  RDD<Batch> run(Execution execution, List<JoinFilter> filters) {
    List<Expression> keys = aggregator.keys();
    return JoinFilter.around(
        filters,
        column -> column < keys.size() ? JoinFilter.columnOf(keys.get(column)) : JoinFilter.NOWHERE,
        passed -> aggregate(execution.run(input(), passed), aggregator, execution));
  }

  private RDD<Batch> aggregate(RDD<Batch> rows, Aggregator halves, Execution execution) {
    long tableBytes = execution.partialBytes();
    RDD<Batch> states = transform(rows, (batches, task) -> halves.begin(batches, tableBytes, task));
    if (halves.keys().isEmpty() || states.partitionCount() == 1) {
      return transform(Exchange.gather(states, halves.stateTypes(), execution), halves::finish);
    }
    int buckets = execution.buckets(2 * execution.estimate(this).bytes());
    return Exchange.byHash(states, halves.stateTypes(), halves.stateKeys(), buckets, execution)
        .reduce(halves::finish);
  }
}
