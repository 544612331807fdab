package dev.spindle.sql.parser;

import dev.spindle.sql.syntax.Lambdas;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.List;
import java.util.stream.IntStream;

/** An argument such as {@code (x, i) -> x + i}. */
record Lambda(List<String> variables, Node body) {
  /** Calls a function whose lambdas come after its other arguments. */
  static Node call(String function, List<Node> values, List<Lambda> lambdas) {
    if (lambdas.stream().anyMatch(lambda -> Nodes.hasSubquery(lambda.body))) {
      throw Expressions.unsupported("A subquery in a lambda");
    }
    List<Integer> widths = lambdas.stream().map(lambda -> lambda.variables.size()).toList();
    boolean single = widths.equals(List.of(1));
    boolean pair = widths.equals(List.of(2));
    boolean fits =
        switch (function) {
          case "transform", "filter" -> values.size() == 1 && (single || pair);
          case "exists", "forall" -> values.size() == 1 && single;
          case "transform_keys", "transform_values", "map_filter" -> values.size() == 1 && pair;
          case "zip_with" -> values.size() == 2 && pair;
          case "aggregate", "reduce" ->
              values.size() == 2 && (pair || widths.equals(List.of(2, 1)));
          default -> throw Expressions.unsupported("A lambda in `" + function + "`");
        };
    if (!fits) {
      throw new AnalysisFailure(
          "`"
              + function
              + "` has the wrong number of arguments, or its lambda the wrong number of variables.");
    }
    Lambda first = lambdas.get(0);
    return switch (function) {
      case "zip_with" -> Lambdas.apply(function, Node.call("arrays_zip", values), first::with);
      case "aggregate", "reduce" -> {
        Node folded = Lambdas.aggregate(values.get(0), values.get(1), first::with);
        yield pair
            ? folded
            : Node.call("case", Node.call("isnotnull", values.get(0)), lambdas.get(1).with(folded));
      }
      default -> Lambdas.apply(function, values.get(0), first::with);
    };
  }

  /** The body with values for its variables. Those of the lambdas inside it are gone already. */
  private Node with(Node... values) {
    return Nodes.replace(
        body,
        part ->
            part instanceof Node.Name name
                ? IntStream.range(0, variables.size())
                    .filter(index -> variables.get(index).equalsIgnoreCase(name.parts().get(0)))
                    .mapToObj(index -> field(values[index], name.parts()))
                    .findFirst()
                    .orElse(null)
                : null);
  }

  /** The alias is for {@code struct}, which names its fields after its arguments. */
  private static Node field(Node variable, List<String> path) {
    Node value = variable;
    for (String field : path.subList(1, path.size())) {
      value = new Node.Extract(value, Node.literal(field));
    }
    return value.as(path.get(path.size() - 1));
  }
}
