package dev.spindle.sql.parser;

import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.analysis.Environment;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.UnknownColumn;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches and rewrites of unresolved expressions. */
final class Nodes {
  private static final Set<String> GROUPING = Set.of("grouping", "grouping_id");

  private Nodes() {}

  /**
   * Replaces the outermost nodes for which the rule gives a node. A window's function is not one,
   * but its arguments are.
   */
  static Node replace(Node node, Function<Node, @Nullable Node> rule) {
    Node replaced = rule.apply(node);
    if (replaced != null) {
      return replaced;
    }
    UnaryOperator<Node> inside = child -> replace(child, rule);
    if (node instanceof Node.Over over) {
      return new Node.Over(
          over.function().map(inside),
          over.partitionBy().stream().map(inside).toList(),
          over.orderBy().stream().map(inside).toList(),
          over.frame());
    }
    return node.map(inside);
  }

  static boolean isAggregate(Node node, Environment environment) {
    return node instanceof Node.Invocation call
        && environment
            .userCall(call.name(), call.arguments())
            .map(Node.CustomAggregate.class::isInstance)
            .orElseGet(
                () -> AggregateFunctions.exists(call.name()) || GROUPING.contains(call.name()));
  }

  /** The aggregates in a node that are not themselves over a window. */
  static List<Node> aggregates(Node node, Environment environment) {
    List<Node> found = new ArrayList<>();
    replace(node, part -> isAggregate(part, environment) && found.add(part) ? part : null);
    return found;
  }

  static boolean hasSubquery(Node node) {
    return node.contains(Node.Subquery.class::isInstance);
  }

  static Node withoutAlias(Node node) {
    return node instanceof Node.Alias alias ? alias.child() : node;
  }

  static List<Node> conjuncts(Node condition) {
    return condition instanceof Node.Invocation call
            && call.name().equals("and")
            && call.arguments().size() == 2
        ? call.arguments().stream().flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(condition);
  }

  static Node all(List<Node> conditions) {
    return conditions.stream()
        .reduce((first, second) -> Node.call("and", first, second))
        .orElse(Node.literal(true));
  }

  static List<Node> positions(int from, int to) {
    return IntStream.range(from, to).<Node>mapToObj(Node.Position::new).toList();
  }

  /** Stands for an expression that is resolved already. */
  static Node embed(Expression expression) {
    return new Node.Custom("subquery", List.of(), (arguments, javaTime) -> expression);
  }

  /** Whether the relation has the column that a name begins with. */
  static boolean isKnown(Node.Name name, Relation relation) {
    try {
      var unused = relation.resolve(name, "a query");
      return true;
    } catch (UnknownColumn e) {
      return false;
    }
  }

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }
}
