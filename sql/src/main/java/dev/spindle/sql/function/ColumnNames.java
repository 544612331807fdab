package dev.spindle.sql.function;

import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.value.Formatters;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The names that Spark gives to columns that were given none. */
final class ColumnNames {
  private static final Set<String> IN_CAPITALS =
      Set.of(
          ("sqrt cbrt exp expm1 log2 log10 log1p sin cos tan cot sec csc asin acos atan atan2 sinh "
                  + "cosh tanh asinh acosh atanh degrees radians signum power hypot pi e rlike regexp "
                  + "regexp_like spark_partition_id rank dense_rank percent_rank")
              .split(" ", 0));

  private static final Map<String, String> TRIMMED =
      Map.of("trim", "BOTH", "ltrim", "LEADING", "rtrim", "TRAILING");

  private ColumnNames() {}

  static String of(String function, List<String> arguments) {
    String first = arguments.isEmpty() ? "" : arguments.get(0);
    String rest =
        String.join(", ", arguments.subList(Math.min(1, arguments.size()), arguments.size()));
    return switch (function) {
      case "+", "-", "*", "/", "%", "div", "=", "<", "<=", ">", ">=", "<=>", "&", "|", "^" ->
          "("
              + (arguments.size() == 1
                  ? function + " " + first
                  : first + " " + function + " " + rest)
              + ")";
      case "==" -> of("=", arguments);
      case "<>", "!=" -> "(NOT " + of("=", arguments) + ")";
      case "and", "or" ->
          arguments.stream()
              .reduce(
                  (left, right) ->
                      "(" + left + " " + function.toUpperCase(Locale.ROOT) + " " + right + ")")
              .orElse("");
      case "not", "!" -> "(NOT " + first + ")";
      case "negate" -> of("negative", arguments);
      case "random" -> of("rand", arguments);
      case "curdate" -> of("current_date", arguments);
      case "mask" ->
          call(function, arguments.size() == 4 ? List.of(first, rest, "NULL") : arguments);
      case "positive" -> of("+", arguments);
      case "~" -> "~" + first;
      case "isnull" -> "(" + first + " IS NULL)";
      case "isnotnull" -> "(" + first + " IS NOT NULL)";
      case "in" -> "(" + first + " IN (" + rest + "))";
      case "case", "when" -> caseWhen(arguments);
      case "if" -> "(IF(" + String.join(", ", arguments) + "))";
      case "from_json", "to_json" -> call(function, List.of(first));
      case "||" -> of("concat", arguments);
      case "to_char", "to_varchar" -> of("date_format", arguments);
      case "dateadd" -> of("date_add", arguments);
      case "like" ->
          first
              + " LIKE "
              + (arguments.size() == 3
                  ? arguments.get(1) + " ESCAPE '" + arguments.get(2) + "'"
                  : rest);
      case "datepart", "extract" -> function + "(" + first + " FROM " + rest + ")";
      case "log" -> "LOG(" + (arguments.size() == 1 ? "E(), " + first : first + ", " + rest) + ")";
      case "ceil", "floor" ->
          call(arguments.size() == 1 ? function.toUpperCase(Locale.ROOT) : function, arguments);
      case "trim", "ltrim", "rtrim" ->
          arguments.size() == 1
              ? call(function, arguments)
              : "TRIM(" + TRIMMED.get(function) + " " + first + " FROM " + rest + ")";
      default ->
          call(
              IN_CAPITALS.contains(function) ? function.toUpperCase(Locale.ROOT) : function,
              arguments);
    };
  }

  private static String call(String function, List<String> arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }

  static String of(Literal literal) {
    Type type = literal.type();
    if (literal.value() == null) {
      return "NULL";
    } else if (type.kind() == Kind.BINARY) {
      return "X'" + HexFormat.of().withUpperCase().formatHex((byte[]) literal.value()) + "'";
    }
    if (literal.value() instanceof Object[] elements && type.kind() == Kind.ARRAY) {
      return call(
          "ARRAY",
          Arrays.stream(elements).map(element -> of(new Literal(element, type.part(0)))).toList());
    }
    String text =
        Formatters.text(type, ZoneId.systemDefault(), literal.evaluate(Batch.of(List.of(), 1)), 0);
    return Coercion.isDatetime(type) ? type.kind().name() + " '" + text + "'" : text;
  }

  private static String caseWhen(List<String> arguments) {
    StringBuilder name = new StringBuilder("CASE");
    for (int index = 0; index < arguments.size(); index++) {
      name.append(index % 2 == 1 ? " THEN " : index == arguments.size() - 1 ? " ELSE " : " WHEN ")
          .append(arguments.get(index));
    }
    return name.append(" END").toString();
  }
}
