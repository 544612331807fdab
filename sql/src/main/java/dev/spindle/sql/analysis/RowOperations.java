package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/**
 * The operations that keep the columns, and choose, order or move rows. Their expressions may name
 * dropped columns and, after an aggregation, further aggregates.
 */
public final class RowOperations {
  private RowOperations() {}

  public static Relation filter(Relation input, Node condition) {
    return apply(
        input,
        List.of(condition),
        (rows, nodes) ->
            rows.withPlan(
                Plans.filter(
                    rows.plan(),
                    Checks.condition(
                        new Resolver(rows, true).scalar(nodes.get(0), "a filter"), "A filter"))));
  }

  public static Relation sort(Relation input, List<Node> keys) {
    return keys.isEmpty() ? input : ordered(input, withPositions(input, keys), Plans::sort);
  }

  public static Relation sortWithinPartitions(Relation input, List<Node> keys) {
    return keys.isEmpty() ? input : ordered(input, withPositions(input, keys), Plans::sortWithin);
  }

  /** A count of {@link Long#MAX_VALUE} is no limit. */
  public static Relation limit(Relation input, long offset, long count) {
    if (offset < 0 || count < 0) {
      throw new AnalysisFailure(
          "A limit or an offset cannot be negative, but is " + Math.min(offset, count) + ".");
    }
    return replan(input, plan -> Plans.limit(plan, offset, count));
  }

  /** A count of 0 is chosen by the size of the data. */
  public static Relation repartition(Relation input, int count, List<Node> keys) {
    return apply(
        input,
        keys,
        (rows, nodes) -> {
          Resolver resolver = new Resolver(rows, true);
          return rows.withPlan(
              Plans.repartition(
                  rows.plan(),
                  count,
                  resolver.expand(nodes).stream()
                      .map(key -> resolver.scalar(key, "a key to partition by"))
                      .toList()));
        });
  }

  public static Relation repartitionByRange(Relation input, int count, List<Node> keys) {
    if (keys.isEmpty()) {
      throw new IllegalArgumentException("Partitioning by range needs at least one column.");
    }
    return ordered(input, keys, (plan, order) -> Plans.repartitionByRange(plan, count, order));
  }

  /** Applies a step that reads no column, and keeps them all in their places. */
  public static Relation replan(Relation input, UnaryOperator<RelNode> step) {
    return input.through(rows -> rows.withPlan(step.apply(rows.plan())));
  }

  /** Keeps the columns, and reads their rows from a table that is made of the input. */
  public static Relation rescan(Relation input, Function<Relation, Table> table) {
    return input.through(rows -> rows.withPlan(Plans.scan(table.apply(rows))));
  }

  /** A sort key that is an int constant is the position of a column, from 1. */
  private static List<Node> withPositions(Relation input, List<Node> keys) {
    return input.environment().parsed(keys).stream()
        .map(
            key -> {
              Node.Order order = Node.Order.of(key);
              if (!(order.child() instanceof Node.Constant constant
                  && constant.value().type().kind() == Kind.INT
                  && constant.value().value() instanceof Long position)) {
                return key;
              }
              if (position < 1 || position > input.width()) {
                throw new AnalysisFailure(
                    "Cannot sort by column %d, since the columns are numbered from 1 to %d."
                        .formatted(position, input.width()));
              }
              return order.map(child -> new Node.Position(position.intValue() - 1));
            })
        .toList();
  }

  private static Relation ordered(
      Relation input, List<Node> keys, BiFunction<RelNode, List<SortKey>, RelNode> step) {
    return apply(
        input,
        keys,
        (rows, nodes) -> {
          Resolver resolver = new Resolver(rows, true);
          List<SortKey> order = resolver.expand(nodes).stream().map(resolver::sortKey).toList();
          Deferred deferred = resolver.deferred();
          if (deferred.hasAggregates()) {
            throw new AnalysisFailure(
                "Only the result of an aggregation can be sorted by an aggregate.");
          }
          deferred.planTheRest();
          RelNode sorted =
              step.apply(
                  deferred.plan(),
                  order.stream().map(key -> key.on(deferred.lift(key.expression()))).toList());
          return rows.withPlan(
              deferred.count() == 0 ? sorted : Plans.project(sorted, rows.columns()));
        });
  }

  private static Relation apply(
      Relation input, List<Node> given, BiFunction<Relation, List<Node>, Relation> operation) {
    List<Node> nodes = input.environment().parsed(given);
    Function<List<Node>, Relation> regrouped = input.regrouped();
    if (regrouped == null) {
      return input.through(rows -> operation.apply(rows, nodes));
    }
    List<Node> more = new ArrayList<>();
    List<Node> rewritten =
        nodes.stream().map(node -> extract(node, input, regrouped, more)).toList();
    return operation
        .apply(more.isEmpty() ? input : regrouped.apply(more), rewritten)
        .first(input.width())
        .regrouping(others -> apply(regrouped.apply(others), nodes, operation));
  }

  /** Moves the parts that only the aggregation can compute to {@code more}. */
  private static Node extract(
      Node node, Relation output, Function<List<Node>, Relation> regrouped, List<Node> more) {
    if (node instanceof Node.Over over) {
      UnaryOperator<Node> part = child -> extract(child, output, regrouped, more);
      return new Node.Over(
          over.function().map(part),
          over.partitionBy().stream().map(part).toList(),
          over.orderBy().stream().map(part).toList(),
          over.frame());
    }
    if (Resolver.isAggregate(node)
        || (!(node instanceof Node.Order)
            && readsOnlyUnknown(node, output)
            && isAccepted(node, regrouped))) {
      more.add(node);
      return new Node.Position(output.width() + more.size() - 1);
    }
    return node.map(child -> extract(child, output, regrouped, more));
  }

  private static boolean readsOnlyUnknown(Node node, Relation output) {
    Predicate<Node> isColumn =
        part ->
            part instanceof Node.Name
                || part instanceof Node.Pinned
                || part instanceof Node.Position;
    return node.contains(isColumn) && !node.contains(isColumn.and(part -> isKnown(part, output)));
  }

  private static boolean isKnown(Node column, Relation output) {
    try {
      var unused = output.resolve(column, "a column");
      return true;
    } catch (UnknownColumn e) {
      return false;
    }
  }

  private static boolean isAccepted(Node node, Function<List<Node>, Relation> regrouped) {
    try {
      var unused = regrouped.apply(List.of(node));
      return true;
    } catch (AnalysisFailure e) {
      return false;
    }
  }
}
