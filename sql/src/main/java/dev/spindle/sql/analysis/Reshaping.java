package dev.spindle.sql.analysis;

import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations that turn columns into rows. */
public final class Reshaping {
  private static final Pattern PERCENTAGE = Pattern.compile("(100|\\d{1,2}(\\.\\d+)?)%");

  private Reshaping() {}

  /** Gives a row for each value's name and content. Null values are all columns but the ids. */
  public static Relation unpivot(
      Relation input,
      List<Node> ids,
      @Nullable List<Node> values,
      String nameColumn,
      String valueColumn) {
    Resolver resolver = new Resolver(input, false);
    List<Node> nodes =
        values == null ? others(input, ids) : resolver.expand(input.environment().parsed(values));
    if (nodes.isEmpty()) {
      throw new AnalysisFailure("There is no column to unpivot.");
    }
    List<Term> terms = nodes.stream().map(resolver::resolve).toList();
    Type type =
        Coercion.unify("unpivot", Term.expressions(terms), input.environment().zone())
            .get(0)
            .type();
    List<Node> rows =
        IntStream.range(0, nodes.size())
            .<Node>mapToObj(
                index ->
                    Node.call(
                        "struct",
                        Node.literal(terms.get(index).name()).as(nameColumn),
                        new Node.Cast(nodes.get(index), type, false).as(valueColumn)))
            .toList();
    return Projections.select(input, Stream.concat(ids.stream(), Stream.of(inline(rows))).toList());
  }

  /** Gives a row for each statistic of the numeric and string columns, as text. */
  public static Relation summary(Relation input, List<String> statistics) {
    List<Node> rows = new ArrayList<>();
    for (String statistic : statistics) {
      List<Node> cells = new ArrayList<>(List.of(Node.literal(statistic).as("summary")));
      for (int index = 0; index < input.width(); index++) {
        Attribute column = input.attributes().get(index);
        if (column.type().isNumeric() || column.type().kind() == Kind.STRING) {
          Node value = new Node.Position(index);
          cells.add(
              new Node.Cast(
                      statistic(
                          statistic,
                          value,
                          column.type().isNumeric()
                              ? value
                              : new Node.Cast(value, Type.DOUBLE, true)),
                      Type.STRING,
                      false)
                  .as(column.name()));
        }
      }
      rows.add(Node.call("struct", cells));
    }
    Relation summary = Aggregations.aggregate(input, List.of(), null, List.of(inline(rows)));
    return summary.next(
        summary.plan(), summary.attributes().stream().map(Attribute::nullable).toList());
  }

  private static Node statistic(String name, Node value, Node number) {
    String key = name.toLowerCase(Locale.ROOT);
    if (PERCENTAGE.matcher(key).matches()) {
      return Node.call(
          "percentile_approx",
          number,
          Node.literal(Double.parseDouble(key.substring(0, key.length() - 1)) / 100));
    }
    return switch (key) {
      case "count", "min", "max", "approx_count_distinct" -> Node.call(key, value);
      case "mean", "stddev" -> Node.call(key, number);
      case "count_distinct" -> new Node.Invocation("count", List.of(value), true, null);
      default ->
          throw new IllegalArgumentException(
              "There is no statistic \""
                  + name
                  + "\". There are count, count_distinct, approx_count_distinct, mean, stddev, min, max and percentiles such as 25%.");
    };
  }

  private static List<Node> others(Relation input, List<Node> ids) {
    BitSet used = new BitSet();
    ids.forEach(id -> used.or(input.resolve(id, "an id").columns()));
    return IntStream.range(0, input.width())
        .filter(index -> !used.get(index))
        .<Node>mapToObj(Node.Position::new)
        .toList();
  }

  private static Node inline(List<Node> structs) {
    return Node.call("inline", Node.call("array", structs));
  }
}
