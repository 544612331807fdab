package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.window.WindowFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The names that Spark gives to columns that are aggregates or over windows. */
final class CallNames {
  private CallNames() {}

  static String plain(String function, List<Term> arguments) {
    return function + "(" + String.join(", ", Term.texts(arguments)) + ")";
  }

  static String type(Type type) {
    return Schemas.dataType(type).sql();
  }

  static String aggregate(Node.Invocation call, List<Term> arguments) {
    String name = call.name().toLowerCase(Locale.ROOT);
    List<String> texts = new ArrayList<>(Term.texts(arguments));
    List<String> defaults =
        switch (name) {
          case "lag", "lead" -> List.of("", "1", "NULL");
          case "percentile" -> List.of("", "", "1");
          case "percentile_approx", "approx_percentile" -> List.of("", "", "10000");
          default -> List.of();
        };
    texts.addAll(defaults.subList(Math.min(texts.size(), defaults.size()), defaults.size()));
    int shown =
        switch (name) {
          case "first",
              "first_value",
              "last",
              "last_value",
              "any_value",
              "approx_count_distinct",
              "mode" ->
              1;
          case "nth_value" -> 2;
          case "lag", "lead" -> 3;
          default -> texts.size();
        };
    String spelling =
        switch (name) {
          case "rank", "dense_rank", "percent_rank" -> name.toUpperCase(Locale.ROOT);
          case "array_agg" -> "collect_list";
          default -> name;
        };
    return spelling
        + (call.distinct() ? "(DISTINCT " : "(")
        + String.join(", ", texts.subList(0, Math.min(shown, texts.size())))
        + ")";
  }

  static String window(
      Node.Invocation call,
      List<Term> arguments,
      List<String> partitionBy,
      List<String> orderBy,
      @Nullable WindowFrame frame) {
    List<String> parts = new ArrayList<>();
    if (!partitionBy.isEmpty()) {
      parts.add("PARTITION BY " + String.join(", ", partitionBy));
    }
    if (!orderBy.isEmpty()) {
      parts.add("ORDER BY " + String.join(", ", orderBy));
    }
    WindowFrame shown =
        frame == null
            ? impliedFrame(call.name().toLowerCase(Locale.ROOT), arguments, !orderBy.isEmpty())
            : frame;
    parts.add(
        (shown.range() ? "RANGE" : "ROWS")
            + " BETWEEN "
            + bound(shown.lower(), "PRECEDING")
            + " AND "
            + bound(shown.upper(), "FOLLOWING"));
    return aggregate(call, arguments) + " OVER (" + String.join(" ", parts) + ")";
  }

  private static WindowFrame impliedFrame(String function, List<Term> arguments, boolean ordered) {
    return switch (function) {
      case "lag", "lead" -> {
        long offset =
            arguments.size() > 1
                    && arguments.get(1).expression() instanceof Literal given
                    && given.value() instanceof Long rows
                ? rows
                : 1;
        Literal row = Literal.of(function.equals("lag") ? -offset : offset);
        yield new WindowFrame(false, row, row);
      }
      case "row_number", "rank", "dense_rank", "percent_rank", "ntile" ->
          new WindowFrame(false, null, Literal.of(0));
      default -> WindowFrame.standard(ordered);
    };
  }

  private static String bound(@Nullable Literal offset, String side) {
    if (offset == null) {
      return "UNBOUNDED " + side;
    }
    return Objects.equals(offset.value(), 0L)
        ? "CURRENT ROW"
        : Functions.literalName(offset) + " FOLLOWING";
  }
}
