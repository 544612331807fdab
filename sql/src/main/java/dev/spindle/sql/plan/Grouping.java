package dev.spindle.sql.plan;

import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.aggregate.Picks;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Conditionals;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Builds aggregations. Grouping sets and distinct arguments become plain ones over repeated rows.
 */
final class Grouping {
  private static final int MAX_SET_KEYS = Long.SIZE - 1;

  private Grouping() {}

  static RelNode aggregate(RelNode input, List<Expression> keys, List<Aggregation> calls) {
    return calls.stream().anyMatch(Aggregation::distinct)
        ? withDistinct(input, keys, calls)
        : plain(input, keys, calls);
  }

  static RelNode groupingSets(
      RelNode input, List<Expression> keys, List<Set<Integer>> sets, List<Aggregation> calls) {
    if (keys.size() > MAX_SET_KEYS) {
      throw new AnalysisFailure("Grouping sets can have at most " + MAX_SET_KEYS + " keys.");
    }
    List<List<Expression>> variants = new ArrayList<>();
    for (Set<Integer> set : sets) {
      List<Expression> variant = new ArrayList<>();
      long absent = 0;
      for (int key = 0; key < keys.size(); key++) {
        variant.add(set.contains(key) ? keys.get(key) : new Literal(null, keys.get(key).type()));
        absent = absent << 1 | (set.contains(key) ? 0 : 1);
      }
      variant.add(Literal.of(absent));
      // The set's number keeps the groups of a set that is listed twice apart.
      variant.add(Literal.of(variants.size()));
      variants.add(variant);
    }
    RelNode expanded = expand(input, variants);
    RelNode grouped = aggregate(expanded, added(expanded, input), calls);
    List<Expression> kept = new ArrayList<>(Terms.columns(grouped));
    kept.remove(keys.size() + 1);
    return Plans.project(grouped, kept);
  }

  private static RelNode plain(RelNode input, List<Expression> keys, List<Aggregation> calls) {
    List<Expression> columns = new ArrayList<>(keys);
    List<AggregateCall> bound = new ArrayList<>();
    for (Aggregation call : calls) {
      List<Integer> operands = new ArrayList<>();
      for (Expression operand : operands(call)) {
        if (!columns.contains(operand)) {
          columns.add(operand);
        }
        operands.add(columns.indexOf(operand));
      }
      RelDataType type = Terms.type(call.type(), input.getCluster());
      bound.add(
          AggregateCall.create(
              new BoundAggregate(call, type),
              false,
              false,
              false,
              List.of(),
              operands,
              -1,
              null,
              RelCollations.EMPTY,
              type,
              call.describe(input.getRowType().getFieldNames()::get)));
    }
    return LogicalAggregate.create(
        Plans.project(input, columns), List.of(), ImmutableBitSet.range(keys.size()), null, bound);
  }

  /** The arguments, evaluated only on the rows that the filter keeps, and then the filter. */
  private static List<Expression> operands(Aggregation call) {
    Expression filter = call.filter();
    if (filter == null) {
      return call.arguments();
    }
    List<Expression> operands = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      operands.add(
          argument instanceof Call
              ? Conditionals.caseWhen(List.of(filter, argument, new Literal(null, argument.type())))
              : argument);
    }
    operands.add(filter);
    return operands;
  }

  /**
   * Repeats each row once for the plain calls and once for each list of distinct operands. Grouping
   * by the keys and those operands finishes the plain calls and drops repeats; grouping by the keys
   * then finishes the distinct calls.
   */
  private static RelNode withDistinct(
      RelNode input, List<Expression> keys, List<Aggregation> calls) {
    Set<List<Expression>> lists = new LinkedHashSet<>();
    calls.forEach(call -> lists.add(distinctOperands(call)));
    List<List<Expression>> branches = List.copyOf(lists);
    List<List<Expression>> variants = new ArrayList<>();
    for (List<Expression> branch : branches) {
      List<Expression> variant = new ArrayList<>(keys);
      variant.add(Literal.of(variants.size()));
      for (List<Expression> other : branches) {
        other.forEach(
            operand ->
                variant.add(other.equals(branch) ? operand : new Literal(null, operand.type())));
      }
      variants.add(variant);
    }
    RelNode expanded = expand(input, variants);
    List<Expression> innerKeys = added(expanded, input);
    List<Expression> innerColumns = ColumnRef.all(Expression.types(innerKeys));
    List<Aggregation> inner = new ArrayList<>();
    List<Aggregation> outer = new ArrayList<>();
    for (Aggregation call : calls) {
      int branch = branches.indexOf(distinctOperands(call));
      Expression isOuterBranch =
          Comparison.EQUAL.apply(innerColumns.get(keys.size()), Literal.of(branch));
      if (call.distinct()) {
        int first =
            keys.size() + 1 + branches.subList(0, branch).stream().mapToInt(List::size).sum();
        int end = first + call.arguments().size();
        outer.add(
            call.over(
                innerColumns.subList(first, end),
                both(isOuterBranch, call.filter() == null ? null : innerColumns.get(end))));
      } else {
        Expression isInnerBranch =
            Comparison.EQUAL.apply(innerKeys.get(keys.size()), Literal.of(branch));
        outer.add(
            Picks.only(new ColumnRef(innerKeys.size() + inner.size(), call.type()), isOuterBranch));
        inner.add(call.over(call.arguments(), both(isInnerBranch, call.filter())));
      }
    }
    RelNode grouped =
        plain(plain(expanded, innerKeys, inner), innerColumns.subList(0, keys.size()), outer);
    List<Expression> results = new ArrayList<>(Terms.columns(grouped));
    for (int call = 0; call < calls.size(); call++) {
      int column = keys.size() + call;
      results.set(
          column,
          Conditionals.coalesce(
              List.of(results.get(column), calls.get(call).function().ofNoRows())));
    }
    return Plans.project(grouped, results);
  }

  private static List<Expression> distinctOperands(Aggregation call) {
    return call.distinct() ? operands(call) : List.of();
  }

  private static Expression both(Expression first, @Nullable Expression second) {
    return second == null ? first : Logic.and(List.of(first, second));
  }

  private static RelNode expand(RelNode input, List<List<Expression>> variants) {
    List<Field> fields =
        variants.get(0).stream()
            .map(
                value ->
                    new Field(
                        value instanceof Literal
                            ? "key"
                            : value.describe(input.getRowType().getFieldNames()::get),
                        value.type(),
                        true))
            .toList();
    return Plans.extend(input, new Operation.Expand(variants, fields));
  }

  private static List<Expression> added(RelNode expanded, RelNode input) {
    return Terms.columns(expanded).subList(Terms.width(input), Terms.width(expanded));
  }
}
