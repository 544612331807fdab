package dev.spindle.sql.syntax;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.nested.HigherOrder;
import java.util.List;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Builds the calls of higher-order functions, by calling a lambda once on placeholders. */
public final class Lambdas {
  private Lambdas() {}

  /** The lambda takes an element and its index, or a key and its value. */
  public static Node apply(String function, Node collection, BinaryOperator<Node> lambda) {
    String id = UUID.randomUUID().toString();
    Node body =
        lambda.apply(variable(function, id, 0, collection), variable(function, id, 1, collection));
    return custom(
        function,
        resolved -> HigherOrder.bind(function, id, resolved.get(0), resolved.get(1)),
        collection,
        body);
  }

  /** The lambda takes the value so far and an element. */
  public static Node aggregate(Node array, Node initial, BinaryOperator<Node> merge) {
    String id = UUID.randomUUID().toString();
    Node accumulator =
        custom("accumulator", resolved -> HigherOrder.accumulator(id, resolved.get(0)), initial);
    Node body = merge.apply(accumulator, variable("aggregate", id, 0, array));
    return custom(
        "aggregate",
        resolved -> HigherOrder.aggregate(id, resolved.get(0), resolved.get(1), resolved.get(2)),
        array,
        initial,
        body);
  }

  private static Node variable(String function, String id, int position, Node collection) {
    return custom(
        "variable",
        resolved -> HigherOrder.variable(function, id, position, resolved.get(0)),
        collection);
  }

  private static Node custom(
      String name, Function<List<Expression>, Expression> binder, Node... arguments) {
    return new Node.Custom(name, List.of(arguments), (bound, javaTime) -> binder.apply(bound));
  }
}
