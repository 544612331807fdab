package dev.spindle.sql.physical;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.storage.BroadcastHandle;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.operator.join.BroadcastJoin;
import dev.spindle.sql.operator.join.JoinSpec;
import dev.spindle.sql.operator.join.JoinTable;
import dev.spindle.sql.operator.join.PartitionJoin;
import dev.spindle.sql.operator.key.KeyFilter;
import dev.spindle.sql.optimizer.Estimate;
import dev.spindle.sql.plan.Extension;
import dev.spindle.sql.plan.Operation;
import dev.spindle.sql.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;

/**
 * Runs the side that seems smaller first. If it turns out small it is broadcast, and else both
 * sides are shuffled. Either way its keys filter the other side, as far down as they can go.
 */
final class JoinStep extends Step {
  /** A filter of more keys than this costs more to gather than it is likely to save. */
  private static final long MOST_FILTER_KEYS = 8 << 20;

  private static final int MOST_FILTER_TASKS = 8;

  private final JoinSpec spec;
  private final String kind;

  JoinStep(RelNode plan, Step left, Step right, String kind, JoinSpec spec) {
    super("Join", plan, List.of(left, right));
    this.spec = spec;
    this.kind = kind;
  }

  @Override
  public String detail() {
    int leftWidth = spec.left().types().size();
    List<String> conditions = new ArrayList<>();
    for (int key = 0; key < spec.left().keys().size(); key++) {
      conditions.add(
          spec.left().keys().get(key).describe(side(true)::columnName)
              + (spec.nullSafe().contains(key) ? " <=> " : " = ")
              + spec.right().keys().get(key).describe(side(false)::columnName));
    }
    for (Expression condition : spec.residual()) {
      conditions.add(
          condition.describe(
              index ->
                  index < leftWidth
                      ? side(true).columnName(index)
                      : side(false).columnName(index - leftWidth)));
    }
    return conditions.isEmpty() ? kind : kind + " on " + String.join(", ", conditions);
  }

  @Override
  RDD<Batch> run(Execution execution, List<JoinFilter> filters) {
    JoinSpec plan = spec.building(runsLeftFirst(execution));
    Step first = side(plan.buildsLeft());
    Step second = side(!plan.buildsLeft());
    int buckets =
        execution.buckets(
            Math.max(tableBytes(first, execution), execution.estimate(second).bytes() / 4));
    Exchange built =
        Exchange.byHash(
            execution.run(first, JoinFilter.moveAll(filters, into(plan.buildsLeft()))),
            first.types(),
            plan.build().keys(),
            buckets,
            execution);
    boolean broadcasts =
        plan.canBroadcast()
            && (isHinted(first.plan())
                || built.bytes() + JoinTable.OVERHEAD_PER_ROW * built.rows()
                    <= execution.broadcastBytes());
    List<JoinFilter> passed =
        new ArrayList<>(JoinFilter.moveAll(filters, into(!plan.buildsLeft())));
    filterOf(built, plan, execution).ifPresent(filter -> passed.add(0, filter));
    RDD<Batch> stream = execution.run(second, passed);
    RDD<Batch> joined =
        broadcasts
            ? broadcastJoin(plan, built, stream, execution.driver())
            : shuffledJoin(
                plan,
                built,
                Exchange.byHash(stream, second.types(), plan.probe().keys(), buckets, execution),
                execution);
    return JoinFilter.applyAll(
        filters.stream()
            .filter(
                filter -> filter.moved(into(true)).isEmpty() && filter.moved(into(false)).isEmpty())
            .toList(),
        joined);
  }

  private Step side(boolean left) {
    return inputs().get(left ? 0 : 1);
  }

  private boolean runsLeftFirst(Execution execution) {
    boolean leftIsSmaller = tableBytes(side(true), execution) < tableBytes(side(false), execution);
    List<Boolean> sendable =
        Stream.of(leftIsSmaller, !leftIsSmaller)
            .filter(left -> spec.building(left).canBroadcast())
            .toList();
    return sendable.stream()
        .filter(left -> isHinted(side(left).plan()))
        .findFirst()
        .or(
            () ->
                sendable.stream()
                    .filter(
                        left ->
                            spec.left().keys().isEmpty()
                                || tableBytes(side(left), execution)
                                    <= execution.broadcastBytes() / 8.0)
                    .findFirst())
        .orElse(leftIsSmaller);
  }

  private static double tableBytes(Step side, Execution execution) {
    Estimate estimate = execution.estimate(side);
    return estimate.bytes() + JoinTable.OVERHEAD_PER_ROW * estimate.rows();
  }

  private static boolean isHinted(RelNode plan) {
    if (plan instanceof Project || plan instanceof Filter) {
      return isHinted(plan.getInput(0));
    }
    return plan instanceof Extension extension
        && extension.operation() instanceof Operation.Broadcast;
  }

  /**
   * Where this step's columns lie in one side. Rows of a side cannot be dropped while the other
   * keeps its unmatched rows, which would then come out. A key stands for its partner on the other
   * side.
   */
  private IntUnaryOperator into(boolean left) {
    JoinSpec.Side own = left ? spec.left() : spec.right();
    JoinSpec.Side other = left ? spec.right() : spec.left();
    int leftWidth = spec.left().types().size();
    return column -> {
      int index = column < leftWidth ? column : column - leftWidth;
      int key = other.keys().stream().map(JoinFilter::columnOf).toList().indexOf(index);
      if ((column < leftWidth) == left) {
        return other.keep() == JoinSpec.Keep.UNMATCHED ? JoinFilter.NOWHERE : index;
      }
      return key < 0
              || own.keep() == JoinSpec.Keep.UNMATCHED
              || other.keep() == JoinSpec.Keep.UNMATCHED
          ? JoinFilter.NOWHERE
          : JoinFilter.columnOf(own.keys().get(key));
    };
  }

  private Optional<JoinFilter> filterOf(Exchange built, JoinSpec plan, Execution execution) {
    List<Integer> usable =
        IntStream.range(0, plan.probe().keys().size())
            .filter(
                key ->
                    !spec.nullSafe().contains(key)
                        && plan.probe().keys().get(key) instanceof ColumnRef)
            .boxed()
            .toList();
    List<Expression> probeKeys = usable.stream().map(plan.probe().keys()::get).toList();
    Estimate stream = execution.estimate(side(!plan.buildsLeft()));
    long rows = built.rows();
    if (usable.isEmpty()
        || plan.probe().keep() == JoinSpec.Keep.UNMATCHED
        || rows > Math.min(MOST_FILTER_KEYS, stream.distinct(probeKeys) / 2)
        || !isRepeatable(side(plan.buildsLeft()).plan())) {
      return Optional.empty();
    }
    List<Expression> buildKeys = usable.stream().map(plan.build().keys()::get).toList();
    RDD<Batch> batches =
        built.batches().coalesce(Math.min(MOST_FILTER_TASKS, execution.tasks(built.bytes())));
    KeyFilter keys =
        execution
            .driver()
            .<Batch, KeyFilter>runJob(
                batches,
                (own, task) ->
                    own.fold(
                        new KeyFilter(rows),
                        (filter, batch) -> {
                          filter.add(Expression.evaluateAll(buildKeys, batch));
                          return filter;
                        }))
            .stream()
            .reduce(KeyFilter::merge)
            .orElseThrow();
    return Optional.of(
        new JoinFilter(
            probeKeys.stream().map(JoinFilter::columnOf).toList(),
            execution.driver().storage().broadcast(keys)));
  }

  /** Lost output is computed again, and must then have no key that its filter lacks. */
  private static boolean isRepeatable(RelNode plan) {
    return !(plan instanceof Extension extension
            && extension.operation() instanceof Operation.Barrier)
        && plan.getInputs().stream().allMatch(JoinStep::isRepeatable);
  }

  private static RDD<Batch> broadcastJoin(
      JoinSpec plan, Exchange built, RDD<Batch> stream, Driver driver) {
    List<byte[]> rows = driver.collect(built.encoded().coalesce(driver.defaultParallelism()));
    BroadcastHandle<BroadcastJoin> table =
        driver.storage().broadcast(new BroadcastJoin(plan, rows));
    return transform(stream, (batches, task) -> table.value().join(plan, batches, task));
  }

  /** Builds its tables of the side that has turned out smaller. */
  private static RDD<Batch> shuffledJoin(
      JoinSpec plan, Exchange first, Exchange second, Execution execution) {
    boolean swaps =
        second.bytes() + JoinTable.OVERHEAD_PER_ROW * second.rows()
            < first.bytes() + JoinTable.OVERHEAD_PER_ROW * first.rows();
    JoinSpec chosen = plan.building(plan.buildsLeft() != swaps);
    return (swaps ? second : first)
        .batches()
        .<Batch, Batch>zipPartitions(
            (swaps ? first : second).batches(),
            (build, probe) ->
                new PartitionJoin(chosen, requireNonNull(RunningTask.current())).join(build, probe))
        .coalesce(execution.tasks(first.bytes() + second.bytes()));
  }
}
