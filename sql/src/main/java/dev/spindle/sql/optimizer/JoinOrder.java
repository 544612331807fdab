package dev.spindle.sql.optimizer;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;

/**
 * Orders a tree of inner joins: again and again it joins the two parts that a condition connects
 * and whose result is estimated smallest. Columns are numbered across all the tree's inputs.
 */
final class JoinOrder {
  /** A plan, and the number of each of its columns. */
  private record Part(RelNode plan, List<Integer> columns) {
    Expression local(Expression expression) {
      return expression.moveColumns(columns::indexOf);
    }
  }

  private final Estimator estimator;
  private final List<Part> parts = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();
  private int columnCount;

  private JoinOrder(Estimator estimator) {
    this.estimator = estimator;
  }

  static RelNode rewrite(RelNode plan, Estimator estimator) {
    if (!isInnerJoin(plan)) {
      return Optimizer.withInputs(plan, input -> rewrite(input, estimator));
    }
    JoinOrder order = new JoinOrder(estimator);
    List<Integer> output = order.flatten(plan);
    order.parts.replaceAll(order::filtered);
    while (order.parts.size() > 1) {
      order.joinCheapest();
    }
    Part joined = order.parts.get(0);
    List<Expression> columns = Terms.columns(joined.plan());
    return Plans.project(
        joined.plan(),
        output.stream().map(column -> columns.get(joined.columns().indexOf(column))).toList());
  }

  private static boolean isInnerJoin(RelNode plan) {
    return plan instanceof Join join && join.getJoinType() == JoinRelType.INNER;
  }

  private static boolean picksFromInnerJoin(RelNode plan) {
    return plan instanceof Project project
        && project.getProjects().stream().allMatch(RexInputRef.class::isInstance)
        && (isInnerJoin(project.getInput()) || picksFromInnerJoin(project.getInput()));
  }

  /** Returns the numbers of the plan's columns. */
  private List<Integer> flatten(RelNode plan) {
    if (isInnerJoin(plan)) {
      List<Integer> columns = concat(flatten(plan.getInput(0)), flatten(plan.getInput(1)));
      Logic.conjuncts(Terms.expression(((Join) plan).getCondition()).moveColumns(columns::get))
          .forEach(this::addCondition);
      return columns;
    } else if (picksFromInnerJoin(plan)) {
      List<Integer> columns = flatten(plan.getInput(0));
      return ((Project) plan)
          .getProjects().stream()
              .map(column -> columns.get(((RexInputRef) column).getIndex()))
              .toList();
    }
    List<Integer> columns =
        IntStream.range(columnCount, columnCount + Terms.width(plan)).boxed().toList();
    columnCount += columns.size();
    parts.add(new Part(rewrite(plan, estimator), columns));
    return columns;
  }

  /**
   * What all the alternatives of a condition require is taken out of it, since that may be a key.
   */
  private void addCondition(Expression condition) {
    List<List<Expression>> alternatives = alternatives(condition);
    List<Expression> common =
        alternatives.size() < 2
            ? List.of()
            : alternatives.get(0).stream()
                .filter(part -> alternatives.stream().allMatch(other -> other.contains(part)))
                .toList();
    conditions.addAll(common);
    if (alternatives.stream().noneMatch(common::containsAll)) {
      conditions.add(keeping(alternatives, part -> !common.contains(part)));
    }
  }

  private static List<List<Expression>> alternatives(Expression condition) {
    return Logic.disjuncts(condition).stream().map(Logic::conjuncts).toList();
  }

  private static Expression keeping(
      List<List<Expression>> alternatives, Predicate<Expression> wanted) {
    return Logic.or(
        alternatives.stream()
            .map(parts -> Logic.and(parts.stream().filter(wanted).toList()))
            .toList());
  }

  /**
   * Applies the conditions on this part alone, and what conditions on several parts imply for it.
   */
  private Part filtered(Part part) {
    List<Expression> own = new ArrayList<>(take(part.columns()));
    Predicate<Expression> isOwn = condition -> reads(condition, part.columns());
    for (Expression condition : conditions) {
      List<List<Expression>> alternatives = alternatives(condition);
      if (alternatives.stream().allMatch(all -> all.stream().anyMatch(isOwn))) {
        own.add(keeping(alternatives, isOwn));
      }
    }
    return new Part(Plans.filter(part.plan(), part.local(Logic.and(own))), part.columns());
  }

  private void joinCheapest() {
    int bestLeft = 0;
    int bestRight = 1;
    double bestRows = Double.POSITIVE_INFINITY;
    boolean bestConnected = false;
    for (int left = 0; parts.size() > 2 && left < parts.size(); left++) {
      for (int right = left + 1; right < parts.size(); right++) {
        List<Integer> columns = concat(parts.get(left).columns(), parts.get(right).columns());
        List<Expression> on =
            within(columns).stream()
                .map(condition -> condition.moveColumns(columns::indexOf))
                .toList();
        double rows =
            Estimator.innerJoin(
                    estimator.of(parts.get(left).plan()), estimator.of(parts.get(right).plan()), on)
                .rows();
        if (on.isEmpty() != bestConnected ? rows < bestRows : !on.isEmpty()) {
          bestLeft = left;
          bestRight = right;
          bestRows = rows;
          bestConnected = !on.isEmpty();
        }
      }
    }
    Part right = parts.remove(bestRight);
    parts.set(bestLeft, join(parts.get(bestLeft), right));
  }

  private Part join(Part left, Part right) {
    List<Integer> columns = concat(left.columns(), right.columns());
    Expression on = Logic.and(take(columns)).moveColumns(columns::indexOf);
    return new Part(Plans.join(left.plan(), right.plan(), JoinRelType.INNER, on), columns);
  }

  private List<Expression> take(List<Integer> columns) {
    List<Expression> taken = within(columns);
    conditions.removeAll(taken);
    return taken;
  }

  private List<Expression> within(List<Integer> columns) {
    return conditions.stream().filter(condition -> reads(condition, columns)).toList();
  }

  private static boolean reads(Expression condition, List<Integer> onlyThese) {
    return condition.columns().stream().allMatch(onlyThese::contains);
  }

  private static List<Integer> concat(List<Integer> first, List<Integer> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
