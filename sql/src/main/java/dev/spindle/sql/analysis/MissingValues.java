package dev.spindle.sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.syntax.JavaValues;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Drops, fills and replaces values. NaN counts as missing. Null names mean all columns. */
public final class MissingValues {
  private MissingValues() {}

  /** Keeps the rows that have at least so many of the values, or all if the count is null. */
  public static Relation drop(
      Relation input, @Nullable Integer least, @Nullable List<String> names) {
    List<Node> columns =
        names == null
            ? IntStream.range(0, input.width()).<Node>mapToObj(Node.Position::new).toList()
            : names.stream().map(Node::column).toList();
    List<Node> present =
        columns.stream()
            .<Node>map(
                column ->
                    isFloating(input.resolve(column, "a column").type())
                        ? Node.call(
                            "and",
                            Node.call("isnotnull", column),
                            Node.call("not", Node.call("isnan", column)))
                        : Node.call("isnotnull", column))
            .toList();
    return RowOperations.filter(
        input,
        least == null
            ? new Node.Custom("and", present, (tests, javaTime) -> Logic.and(tests))
            : Node.call(
                ">=",
                present.stream()
                    .<Node>map(test -> new Node.Cast(test, Type.INT, false))
                    .reduce(Node.literal(0), (sum, one) -> Node.call("+", sum, one)),
                Node.literal(least)));
  }

  /** Fills those of the columns whose type is of the value's sort. */
  public static Relation fill(Relation input, Object value, @Nullable List<String> names) {
    Set<Integer> chosen = positions(input, names);
    return rewrite(
        input,
        index ->
            chosen.contains(index) && isOfSort(input.column(index).type(), value)
                ? filled(input, index, value)
                : null);
  }

  /** Casts each value to its column's type. */
  public static Relation fill(Relation input, Map<String, Object> values) {
    Map<Integer, Node> filled = new HashMap<>();
    values.forEach(
        (name, value) ->
            positions(input, List.of(name))
                .forEach(
                    index ->
                        filled.put(
                            index,
                            filled(
                                input,
                                index,
                                requireNonNull(value, "Cannot fill a column with null.")))));
    return rewrite(input, filled::get);
  }

  /** Replaces in those of the columns whose type is of the old values' sort. */
  public static Relation replace(
      Relation input, @Nullable List<String> names, Map<?, ?> replacements) {
    Set<Integer> chosen = positions(input, names);
    return rewrite(
        input,
        index -> {
          Type type = input.column(index).type();
          Node column = new Node.Position(index);
          List<Node> branches = new ArrayList<>();
          replacements.forEach(
              (old, replacement) -> {
                if (chosen.contains(index) && isOfSort(type, old)) {
                  branches.add(Node.call("=", column, Node.literal(old)));
                  branches.add(new Node.Cast(Node.literal(replacement), type, false));
                }
              });
          branches.add(column);
          return branches.size() == 1 ? null : Node.call("when", branches);
        });
  }

  private static Node filled(Relation input, int index, Object value) {
    Type type = input.column(index).type();
    Node column = new Node.Position(index);
    return Node.call(
        "coalesce",
        isFloating(type)
            ? Node.call("nanvl", column, new Node.Constant(new Literal(null, type)))
            : column,
        new Node.Cast(Node.literal(value), type, false));
  }

  private static Relation rewrite(Relation input, IntFunction<@Nullable Node> replacement) {
    List<String> names = input.names();
    List<Node> items = new ArrayList<>();
    for (int index = 0; index < names.size(); index++) {
      Node replaced = replacement.apply(index);
      items.add(replaced == null ? new Node.Position(index) : replaced.as(names.get(index)));
    }
    return Projections.select(input, items);
  }

  private static Set<Integer> positions(Relation input, @Nullable List<String> names) {
    if (names == null) {
      return IntStream.range(0, input.width()).boxed().collect(Collectors.toSet());
    }
    Set<Integer> positions = new HashSet<>();
    for (String name : names) {
      if (!(input.resolve(Node.column(name), "a column") instanceof ColumnRef column)) {
        throw new AnalysisFailure(
            "`"
                + name
                + "` is a nested field, and only whole columns can be changed here. Use withField.");
      }
      positions.add(column.index());
    }
    return positions;
  }

  private static boolean isOfSort(Type type, Object value) {
    return value instanceof Number
        ? type.isNumeric()
        : type.equals(JavaValues.literal(value).type());
  }

  private static boolean isFloating(Type type) {
    return type.layout() == Layout.DOUBLE;
  }
}
