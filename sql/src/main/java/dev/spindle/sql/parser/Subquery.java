package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Joins;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.syntax.Node;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A subquery, with the conditions that tie it to the query around it taken out of its WHERE.
 *
 * @param rows its rows before its other clauses, or if there are none of those, its result
 * @param ties over the outer columns, and then those of {@code rows}
 * @param rest the clauses that remain to be applied
 */
record Subquery(Relation rows, List<Expression> ties, @Nullable Clauses rest) {
  static Subquery of(SqlNode query, Relation outer, Queries queries) {
    Queries.Block block = queries.block(query);
    if (block == null) {
      return new Subquery(queries.query(query), List.of(), null);
    }
    Relation from = block.from();
    Predicate<Node> isOuter =
        node ->
            node instanceof Node.Name name
                && !Nodes.isKnown(name, from)
                && Nodes.isKnown(name, outer);
    Map<Boolean, List<Node>> tying =
        block.clauses().where().stream()
            .collect(Collectors.partitioningBy(condition -> condition.contains(isOuter)));
    List<Node> ties = tying.getOrDefault(true, List.of());
    if (ties.isEmpty()) {
      return new Subquery(queries.query(query), List.of(), null);
    } else if (block.limited()
        || block.clauses().sets() != null
        || block.clauses().keys().contains(Markers.ALL)
        || !block.clauses().qualify().isEmpty()
        || block.clauses().items().stream()
            .anyMatch(item -> item.contains(Node.Over.class::isInstance))) {
      throw Expressions.unsupported(
          "A correlated subquery with LIMIT, grouping sets, GROUP BY ALL, QUALIFY or a window function");
    }
    Subqueries inner = new Subqueries(block.scope(), from);
    inner.filter(tying.getOrDefault(false, List.of()));
    List<Node> planned = ties.stream().map(inner::plan).toList();
    Relation pairs = Joins.on(outer, inner.relation(), JoinRelType.INNER, Node.literal(true));
    List<Expression> resolved =
        planned.stream()
            .map(
                tie ->
                    Nodes.replace(
                        tie,
                        part ->
                            isOuter.test(part)
                                ? Nodes.embed(outer.resolve(part, "a subquery"))
                                : part instanceof Node.Name || part instanceof Node.Position
                                    ? Nodes.embed(
                                        shift(
                                            inner.relation().resolve(part, "a subquery"),
                                            outer.width()))
                                    : null))
            .flatMap(
                tie ->
                    Logic.conjuncts(
                        pairs.resolve(Node.call("and", tie, Node.literal(true)), "WHERE"))
                        .stream())
            .toList();
    Clauses clauses = block.clauses();
    List<Node> items =
        clauses.items().stream().flatMap(item -> Stars.expand(item, from).stream()).toList();
    return new Subquery(
        inner.relation(),
        resolved,
        new Clauses(
            List.of(),
            clauses.keys(),
            null,
            clauses.having(),
            items,
            List.of(),
            clauses.distinct(),
            List.of()));
  }

  static Expression shift(Expression expression, int by) {
    return expression.moveColumns(index -> index + by);
  }

  /** Whether it has a row for each outer row, even one that none of its own rows is tied to. */
  boolean isOneGroup() {
    return rest != null && rest.keys().isEmpty() && rest.aggregates(rows.environment());
  }
}
