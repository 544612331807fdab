package org.apache.spark.sql;

import dev.spindle.sql.syntax.Lambdas;
import dev.spindle.sql.syntax.Node;
import java.util.function.BinaryOperator;

/** Turns a Java lambda on columns into an expression. */
final class LambdaCalls {
  private LambdaCalls() {}

  static Column apply(String function, Column collection, BinaryOperator<Column> lambda) {
    return new Column(Lambdas.apply(function, collection.syntax(), onNodes(lambda)));
  }

  static Column aggregate(Column array, Column initial, BinaryOperator<Column> merge) {
    return new Column(Lambdas.aggregate(array.syntax(), initial.syntax(), onNodes(merge)));
  }

  private static BinaryOperator<Node> onNodes(BinaryOperator<Column> lambda) {
    return (first, second) -> lambda.apply(new Column(first), new Column(second)).syntax();
  }
}
