package dev.spindle.sql.optimizer;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.plan.Extension;
import dev.spindle.sql.plan.Operation;
import dev.spindle.sql.plan.Scan;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.type.Type;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;

/** Estimates plans from their tables' statistics, and remembers its answers. For one thread. */
public final class Estimator {
  private final Map<RelNode, Estimate> known = new HashMap<>();

  public Estimate of(RelNode plan) {
    Estimate estimate = known.get(plan);
    if (estimate == null) {
      estimate = compute(plan);
      known.put(plan, estimate);
    }
    return estimate;
  }

  /**
   * Takes the keys of one side to be among those of the other, so that there are no more different
   * ones than the smaller of the two tables that they came from has rows.
   */
  static Estimate innerJoin(Estimate left, Estimate right, List<Expression> conditions) {
    JoinKeys keys = JoinKeys.of(conditions, left.columns().size());
    double different =
        Math.min(
            Math.max(left.distinct(keys.left()), right.distinct(keys.right())),
            Math.min(left.originRows(keys.left()), right.originRows(keys.right())));
    Estimate pairs = left.beside(right.columns());
    return pairs.withRows(
        left.rows()
            * right.rows()
            / Math.max(1, different)
            * Selectivity.of(keys.residual(), pairs));
  }

  private Estimate compute(RelNode plan) {
    if (plan instanceof Scan scan) {
      Statistics statistics = scan.table().statistics();
      return new Estimate(
          statistics.rows(),
          scan.columns().stream()
              .map(
                  index ->
                      Estimate.Column.of(
                          statistics.columns().get(index),
                          scan.table().fields().get(index).type(),
                          statistics.rows()))
              .toList());
    }
    Estimate input = of(plan.getInput(0));
    if (plan instanceof Filter filter) {
      return input.withRows(
          input.rows()
              * Selectivity.of(Logic.conjuncts(Terms.expression(filter.getCondition())), input));
    } else if (plan instanceof Project project) {
      return new Estimate(
          input.rows(), Terms.expressions(project.getProjects()).stream().map(input::of).toList());
    } else if (plan instanceof Aggregate aggregate) {
      return aggregate(aggregate, input);
    } else if (plan instanceof Join join) {
      return join(join, input, of(join.getRight()));
    } else if (plan instanceof Extension extension) {
      return extension(extension.operation(), input);
    }
    return input.withRows(plan.getInputs().stream().mapToDouble(each -> of(each).rows()).sum());
  }

  private static Estimate aggregate(Aggregate aggregate, Estimate input) {
    List<Expression> keys =
        aggregate.getGroupSet().asList().stream()
            .map(Terms.columns(aggregate.getInput())::get)
            .toList();
    double rows = Math.min(input.rows(), input.distinct(keys));
    List<Type> types = Terms.types(aggregate);
    return new Estimate(rows, keys.stream().map(input::of).toList())
        .beside(
            types.subList(keys.size(), types.size()).stream()
                .map(type -> Estimate.Column.unknown(type, rows))
                .toList());
  }

  private static Estimate join(Join join, Estimate left, Estimate right) {
    Estimate inner = innerJoin(left, right, Logic.conjuncts(Terms.expression(join.getCondition())));
    return switch (join.getJoinType()) {
      case SEMI -> left.withRows(Math.min(left.rows(), inner.rows()));
      case ANTI -> left.withRows(Math.max(left.rows() / 4, left.rows() - inner.rows()));
      case LEFT -> inner.withRows(Math.max(inner.rows(), left.rows()));
      case RIGHT -> inner.withRows(Math.max(inner.rows(), right.rows()));
      case FULL -> inner.withRows(Math.max(inner.rows(), Math.max(left.rows(), right.rows())));
      default -> inner;
    };
  }

  private static Estimate extension(Operation operation, Estimate input) {
    double rows = input.rows();
    if (operation instanceof Operation.Expand expand) {
      Estimate expanded = input.withRows(rows * expand.variants().size());
      return expanded.beside(
          IntStream.range(0, expand.added().size())
              .mapToObj(
                  column ->
                      expand.variants().stream()
                          .map(variant -> input.of(variant.get(column)))
                          .max(Comparator.comparingDouble(Estimate.Column::distinct))
                          .orElseThrow())
              .toList());
    } else if (operation instanceof Operation.Limit limit) {
      return input.withRows(Math.min(rows, (double) limit.count()));
    }
    double guessed = operation instanceof Operation.Generate ? 4 * rows : rows;
    return input
        .withRows(guessed)
        .beside(
            operation.added().stream()
                .map(field -> Estimate.Column.unknown(field.type(), guessed))
                .toList());
  }
}
