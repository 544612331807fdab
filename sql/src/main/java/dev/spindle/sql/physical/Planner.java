package dev.spindle.sql.physical;

import dev.spindle.core.function.Mapper;
import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.operator.Aggregator;
import dev.spindle.sql.operator.join.JoinSpec;
import dev.spindle.sql.operator.stream.Portions;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.operator.stream.Unnester;
import dev.spindle.sql.optimizer.JoinKeys;
import dev.spindle.sql.plan.Extension;
import dev.spindle.sql.plan.Operation;
import dev.spindle.sql.plan.Scan;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import java.time.Instant;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;

/** Turns a logical plan into steps. */
public final class Planner {
  /** Beyond this, the first rows are found by sorting all, which spreads the work. */
  private static final long MOST_TOP_ROWS = 1_000_000;

  private final Instant now;

  /** All calls for the current time give {@code now}. */
  public Planner(Instant now) {
    this.now = now;
  }

  public Step plan(RelNode plan) {
    if (plan instanceof Scan scan) {
      return new ScanStep(plan, scan, List.of());
    } else if (plan instanceof Filter filter) {
      return filter(filter, conditions(filter.getCondition()));
    } else if (plan instanceof Project project) {
      return project(project, plan(project.getInput()));
    } else if (plan instanceof Aggregate aggregate) {
      List<Expression> keys =
          aggregate.getGroupSet().asList().stream()
              .map(Terms.columns(aggregate.getInput())::get)
              .toList();
      return new AggregateStep(
          plan, plan(aggregate.getInput()), new Aggregator(keys, Terms.aggregations(aggregate)));
    } else if (plan instanceof Join join) {
      return join(join);
    } else if (plan instanceof Extension extension) {
      return extension(
          extension, extension.operation().map(expression -> Functions.atTime(expression, now)));
    }
    return new UnionStep(plan, united(plan).stream().map(this::plan).toList());
  }

  /** A union of unions is one. */
  private static List<RelNode> united(RelNode plan) {
    return plan instanceof Union
        ? plan.getInputs().stream().flatMap(input -> united(input).stream()).toList()
        : List.of(plan);
  }

  private Expression expression(RexNode node) {
    return Functions.atTime(Terms.expression(node), now);
  }

  private List<Expression> conditions(RexNode node) {
    return Logic.conjuncts(expression(node));
  }

  private Step filter(Filter filter, List<Expression> conditions) {
    if (filter.getInput() instanceof Scan scan) {
      return new ScanStep(filter, scan, conditions);
    }
    Step input = plan(filter.getInput());
    return new NarrowStep(
        "Filter",
        input.describe(conditions),
        filter,
        input,
        column -> column,
        rows -> evaluate(rows, conditions, own -> batch -> Streams.filter(batch, own)));
  }

  private Step project(Project project, Step input) {
    List<Expression> columns = project.getProjects().stream().map(this::expression).toList();
    return new NarrowStep(
        "Project",
        input.describe(columns),
        project,
        input,
        column -> JoinFilter.columnOf(columns.get(column)),
        rows -> evaluate(rows, columns, own -> batch -> Streams.project(batch, own)));
  }

  /** Under a union or a coalesce, the task's partition is not the input's. */
  private static RDD<Batch> evaluate(
      RDD<Batch> rows,
      List<Expression> expressions,
      Mapper<List<Expression>, Streams.Change> work) {
    return rows.transform(
        (partition, batches, task) ->
            Streams.map(
                new Portions(expressions, batches),
                work.call(Call.forPartition(expressions, partition))),
        false);
  }

  private Step join(Join join) {
    JoinRelType kind = join.getJoinType();
    JoinKeys keys = JoinKeys.of(conditions(join.getCondition()), Terms.width(join.getLeft()));
    JoinSpec.Keep keptLeft =
        switch (kind) {
          case SEMI -> JoinSpec.Keep.MATCHED;
          case LEFT, FULL, ANTI -> JoinSpec.Keep.UNMATCHED;
          default -> JoinSpec.Keep.NONE;
        };
    JoinSpec.Keep keptRight =
        kind.generatesNullsOnLeft() ? JoinSpec.Keep.UNMATCHED : JoinSpec.Keep.NONE;
    JoinSpec spec =
        new JoinSpec(
            new JoinSpec.Side(Terms.types(join.getLeft()), keys.left(), keptLeft),
            new JoinSpec.Side(Terms.types(join.getRight()), keys.right(), keptRight),
            keys.nullSafe(),
            keys.residual(),
            kind.projectsRight(),
            false);
    return new JoinStep(join, plan(join.getLeft()), plan(join.getRight()), kind.lowerName, spec);
  }

  private Step extension(Extension plan, Operation operation) {
    if (operation instanceof Operation.Limit limit) {
      return new LimitStep(plan, first(LimitStep.end(limit), plan.getInput()), limit);
    }
    Step input = plan(plan.getInput());
    if (operation instanceof Operation.Sort sort && sort.global()) {
      return new SortStep(plan, input, sort.keys(), SortStep.ALL);
    } else if (operation instanceof Operation.Window window) {
      return new WindowStep(plan, input, window);
    } else if (operation instanceof Operation.Repartition by) {
      return new RepartitionStep(plan, input, by.count(), by.keys(), List.of());
    } else if (operation instanceof Operation.RepartitionByRange by) {
      return new RepartitionStep(plan, input, by.count(), List.of(), by.keys());
    }
    return narrow(plan, operation, input);
  }

  /** Plans an input of which only the first rows are read. */
  private Step first(long count, RelNode plan) {
    if (plan instanceof Project project) {
      return project(project, first(count, project.getInput()));
    } else if (count <= MOST_TOP_ROWS
        && plan instanceof Extension extension
        && extension.operation().map(expression -> Functions.atTime(expression, now))
            instanceof Operation.Sort sort
        && sort.global()) {
      return new SortStep(plan, plan(extension.getInput()), sort.keys(), count);
    }
    return plan(plan);
  }

  private static Step narrow(Extension plan, Operation operation, Step input) {
    int width = input.types().size();
    IntUnaryOperator toInput =
        column ->
            column < width && !(operation instanceof Operation.Barrier)
                ? column
                : JoinFilter.NOWHERE;
    if (operation instanceof Operation.Sort sort) {
      return new NarrowStep(
          "Sort each partition",
          input.describeOrder(sort.keys()),
          plan,
          input,
          toInput,
          rows -> Step.transform(rows, SortStep.sorting(input.types(), sort.keys(), SortStep.ALL)));
    } else if (operation instanceof Operation.Generate generate) {
      Step.Work unnest =
          unnesting(generate.array(), Field.types(generate.added()), generate.outer());
      return new NarrowStep(
          "Generate",
          input.describe(List.of(generate.array())),
          plan,
          input,
          toInput,
          rows -> Step.transform(rows, unnest));
    } else if (operation instanceof Operation.Expand expand) {
      List<List<Expression>> variants = expand.variants();
      return new NarrowStep(
          "Expand",
          variants.stream().map(input::describe).collect(Collectors.joining("; ")),
          plan,
          input,
          toInput,
          rows -> Step.transform(rows, (batches, task) -> Streams.expand(batches, variants)));
    } else if (operation instanceof Operation.Coalesce coalesce) {
      return new NarrowStep(
          "Coalesce",
          "into " + coalesce.count(),
          plan,
          input,
          toInput,
          rows -> rows.coalesce(coalesce.count()));
    }
    return new NarrowStep(
        operation instanceof Operation.Barrier ? "Barrier" : "Broadcast hint",
        "",
        plan,
        input,
        toInput,
        rows -> rows);
  }

  private static Step.Work unnesting(Expression array, List<Type> added, boolean outer) {
    return (batches, task) ->
        Streams.flatMap(batches, batch -> new Unnester(batch, array, added, outer));
  }
}
