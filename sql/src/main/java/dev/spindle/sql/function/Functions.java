package dev.spindle.sql.function;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Signature;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.nested.ArrayEdits;
import dev.spindle.sql.function.nested.Elements;
import dev.spindle.sql.function.nested.Structs;
import dev.spindle.sql.function.time.Conversions;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Type;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Resolves scalar functions and operators. A wrong call throws {@link AnalysisFailure}. */
public final class Functions {
  private record Entry(Family family, Signature signature) {}

  private static final Map<String, Entry> ENTRIES = entries();

  private Functions() {}

  public static Expression call(String name, List<Expression> arguments, ZoneId zone) {
    String key = key(name, arguments.size());
    Entry entry = ENTRIES.get(key);
    if (entry == null) {
      List<String> words =
          names().stream().filter(known -> Character.isLetter(known.charAt(0))).toList();
      throw new AnalysisFailure(
          "There is no function `" + name + "`." + Names.suggestion(name, words));
    }
    return fold(entry.family().bind(entry.signature().match(key, arguments, zone)));
  }

  public static boolean exists(String name) {
    return ENTRIES.containsKey(name.toLowerCase(Locale.ROOT));
  }

  public static Set<String> names() {
    return new TreeSet<>(ENTRIES.keySet());
  }

  /** The name of a column that is this call, such as {@code (a + 1)} or {@code round(x, 0)}. */
  public static String columnName(String name, List<String> argumentNames) {
    String key = name.toLowerCase(Locale.ROOT);
    List<String> all = new ArrayList<>(argumentNames);
    Entry entry = ENTRIES.get(key);
    if (entry != null) {
      entry.signature().defaults(all.size()).forEach(value -> all.add(literalName(value)));
    }
    return ColumnNames.of(key, all);
  }

  /** How a constant appears in the name of a column. */
  public static String literalName(Literal literal) {
    return ColumnNames.of(literal);
  }

  /** An array's element from 0, a map's value, or the field of a struct or of each in an array. */
  public static Expression extract(Expression base, Expression key, ZoneId zone) {
    return fold(Elements.extract(base, key, zone));
  }

  public static Expression field(Expression struct, int index) {
    return fold(Structs.field(struct, index));
  }

  public static Expression struct(List<String> names, List<Expression> values) {
    return fold(Structs.of(names, values));
  }

  /** Is {@code arrays_zip}, with these names for the fields. */
  public static Expression zip(List<String> names, List<Expression> arrays) {
    return fold(
        ArrayEdits.zip(
            requireNonNull(ENTRIES.get("arrays_zip"))
                .signature()
                .match("arrays_zip", arrays, ZoneOffset.UTC),
            names));
  }

  /** Makes a constant of a call whose arguments all are, unless that fails. */
  public static Expression fold(Expression expression) {
    return Kernels.fold(expression);
  }

  /** Fixes the current time in an expression, so that a whole query sees the same. */
  public static Expression atTime(Expression expression, Instant now) {
    if (!(expression instanceof Call call)) {
      return expression;
    } else if (call.name().equals(Conversions.NOW)) {
      return new Literal(Dates.micros(now), Type.TIMESTAMP);
    }
    List<Expression> arguments =
        call.arguments().stream().map(argument -> atTime(argument, now)).toList();
    return arguments.equals(call.arguments()) ? call : fold(call.withArguments(arguments));
  }

  private static String key(String name, int argumentCount) {
    if (argumentCount == 1 && (name.equals("-") || name.equals("+"))) {
      return name.equals("-") ? "negative" : "positive";
    }
    return name.toLowerCase(Locale.ROOT);
  }

  private static Map<String, Entry> entries() {
    Map<String, Entry> entries = new HashMap<>();
    for (Family family : Family.values()) {
      Signature.parse(
          family.signatures(),
          (name, signature) -> entries.put(name, new Entry(family, signature)));
    }
    return entries;
  }
}
