package dev.spindle.sql.function;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.type.Type;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the small part of SQL that recorded cases are written in: calls, casts, {@code a[b]}, and
 * operators that each have their own parentheses.
 */
final class CaseReader {
  static final ZoneId ZONE = ZoneId.of("America/Los_Angeles");

  private static final Pattern TOKEN =
      Pattern.compile("'(?:\\\\.|[^'\\\\])*'|-?\\d[\\w.]*|\\w+|[<=>|]+|\\S");

  /** An expression, and the name that it gives to its column. */
  record Named(Expression expression, String name) {}

  private final Matcher tokens;
  private final String text;
  private final Function<String, Expression> columns;
  private String next = "";

  private CaseReader(String text, Function<String, Expression> columns) {
    this.text = text;
    this.tokens = TOKEN.matcher(text);
    this.columns = columns;
    take();
  }

  static Named read(String text, Function<String, Expression> columns) {
    return new CaseReader(text, columns).term();
  }

  private String take() {
    String taken = next;
    next = tokens.find() ? tokens.group() : "";
    return taken;
  }

  private Named term() {
    Named base = primary();
    if (!next.equals("[")) {
      return base;
    }
    take();
    Named key = term();
    take();
    return new Named(
        Functions.extract(base.expression(), key.expression(), ZONE),
        base.name() + "[" + key.name() + "]");
  }

  private Named primary() {
    String token = take();
    if (token.equals("(")) {
      List<Named> operands = new ArrayList<>(List.of(term()));
      String operator = take();
      operands.addAll(operator.equals("in") ? arguments() : List.of(term()));
      take();
      return call(operator, operands);
    } else if (token.equals("cast") || token.equals("try_cast")) {
      return cast(token.equals("try_cast"));
    } else if (next.equals("(")) {
      return call(token, arguments());
    }
    Literal literal = literal(token);
    return literal == null
        ? new Named(columns.apply(token), token)
        : new Named(literal, Functions.literalName(literal));
  }

  private Named cast(boolean lenient) {
    take();
    Expression value = term().expression();
    int start = tokens.end();
    for (int depth = 0; depth > 0 || !next.equals(")"); take()) {
      depth += next.equals("(") ? 1 : next.equals(")") ? -1 : 0;
    }
    Type type = Schemas.parseType(text.substring(start, tokens.start()).trim());
    take();
    return new Named(
        lenient ? Casts.tryCast(value, type, ZONE) : Casts.cast(value, type, ZONE), "");
  }

  private List<Named> arguments() {
    List<Named> arguments = new ArrayList<>();
    while (!take().equals(")")) {
      if (!next.equals(")")) {
        arguments.add(term());
      }
    }
    return arguments;
  }

  private static Named call(String name, List<Named> arguments) {
    return new Named(
        Functions.call(name, arguments.stream().map(Named::expression).toList(), ZONE),
        Functions.columnName(name, arguments.stream().map(Named::name).toList()));
  }

  private static Literal literal(String token) {
    if (token.startsWith("'")) {
      return Literal.of(token.substring(1, token.length() - 1).translateEscapes());
    } else if (token.matches("-?\\d.*D")) {
      return Literal.of(Double.parseDouble(token));
    } else if (token.matches("-?\\d+\\.\\d+")) {
      Type type = Decimals.typeOf(new BigDecimal(token));
      return new Literal(Decimals.box(new BigDecimal(token), type), type);
    } else if (token.matches("-?\\d+L?")) {
      long value = Long.parseLong(token.replace("L", ""));
      return new Literal(
          value, value == (int) value && !token.endsWith("L") ? Type.INT : Type.LONG);
    }
    return switch (token) {
      case "NULL" -> new Literal(null, Type.NULL);
      case "true" -> Literal.TRUE;
      case "false" -> Literal.FALSE;
      default -> token.matches("[A-Z]+") ? Literal.of(token) : null;
    };
  }
}
