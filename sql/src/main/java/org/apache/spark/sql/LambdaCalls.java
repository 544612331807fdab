package org.apache.spark.sql;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.nested.HigherOrder;
import dev.spindle.sql.syntax.Node;
import java.util.List;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Turns a Java lambda on columns into an expression, by calling it once on placeholders. */
final class LambdaCalls {
  private LambdaCalls() {}

  static Column apply(String function, Column collection, BinaryOperator<Column> lambda) {
    String id = UUID.randomUUID().toString();
    Column body =
        lambda.apply(variable(function, id, 0, collection), variable(function, id, 1, collection));
    return custom(
        function,
        resolved -> HigherOrder.bind(function, id, resolved.get(0), resolved.get(1)),
        collection,
        body);
  }

  static Column aggregate(Column array, Column initial, BinaryOperator<Column> merge) {
    String id = UUID.randomUUID().toString();
    Column accumulator =
        custom("accumulator", resolved -> HigherOrder.accumulator(id, resolved.get(0)), initial);
    Column body = merge.apply(accumulator, variable("aggregate", id, 0, array));
    return custom(
        "aggregate",
        resolved -> HigherOrder.aggregate(id, resolved.get(0), resolved.get(1), resolved.get(2)),
        array,
        initial,
        body);
  }

  private static Column variable(String function, String id, int position, Column collection) {
    return custom(
        "variable",
        resolved -> HigherOrder.variable(function, id, position, resolved.get(0)),
        collection);
  }

  private static Column custom(
      String name, Function<List<Expression>, Expression> binder, Column... arguments) {
    return new Column(
        new Node.Custom(name, Column.nodes(arguments), (bound, javaTime) -> binder.apply(bound)));
  }
}
