package dev.spindle.sql.physical;

import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.operator.Sorter;
import dev.spindle.sql.operator.Windower;
import dev.spindle.sql.plan.Operation;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.window.WindowCall;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Shuffles rows by their window's partition, sorts them, and computes the functions. */
final class WindowStep extends Step {
  private final Operation.Window window;

  WindowStep(RelNode plan, Step input, Operation.Window window) {
    super("Window", plan, List.of(input));
    this.window = window;
  }

  @Override
  public String detail() {
    return window.calls().stream()
            .map(call -> call.name() + "(" + describe(call.arguments()) + ")")
            .collect(Collectors.joining(", "))
        + (window.partitionBy().isEmpty() ? "" : " by " + describe(window.partitionBy()))
        + (window.orderBy().isEmpty() ? "" : " ordered by " + describeOrder(window.orderBy()));
  }

  @Override
  RDD<Batch> run(Execution execution, List<JoinFilter> filters) {
    Set<Integer> keyColumns =
        window.partitionBy().stream().map(JoinFilter::columnOf).collect(Collectors.toSet());
    return JoinFilter.around(
        filters,
        column -> keyColumns.contains(column) ? column : JoinFilter.NOWHERE,
        passed -> compute(execution.run(input(), passed), execution));
  }

  private RDD<Batch> compute(RDD<Batch> rows, Execution execution) {
    List<Type> types = input().types();
    List<SortKey> keys =
        Stream.concat(
                window.partitionBy().stream().map(SortKey::ascending), window.orderBy().stream())
            .toList();
    int partitionKeys = window.partitionBy().size();
    List<WindowCall> calls = window.calls();
    Work work =
        (batches, task) ->
            new Windower(
                keys.isEmpty() ? batches : new Sorter(types, keys, task).sort(batches),
                types.size(),
                keys,
                partitionKeys,
                calls,
                task);
    if (rows.partitionCount() <= 1 || isPlacedByInput()) {
      return transform(rows, work);
    }
    return Exchange.byHash(
            rows,
            types,
            window.partitionBy(),
            execution.buckets(execution.estimate(input()).bytes()),
            execution)
        .reduce(work);
  }

  /** A window below, on the same keys, has already brought each partition's rows together. */
  private boolean isPlacedByInput() {
    return input() instanceof WindowStep below
        && window.partitionBy().containsAll(below.window.partitionBy());
  }
}
