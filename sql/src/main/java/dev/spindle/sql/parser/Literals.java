package dev.spindle.sql.parser;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Type;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads numbers, intervals and the other literals that have a type before them. */
final class Literals {
  private static final Pattern NUMBER = Pattern.compile("(?i)(.*?)(bd|[lsydf])?");
  private static final Pattern TERM =
      Pattern.compile("\\s*([+-]?)\\s*(\\d+(?:\\.\\d+)?)\\s+([a-zA-Z]+)\\s*");
  private static final List<String> FIELDS =
      List.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");

  /** What comes before each field, where it is not the first. */
  private static final String SEPARATORS = " -  ::";

  private static final Map<String, Long> MONTHS = Map.of("YEAR", 12L, "MONTH", 1L);

  private static final Map<String, Long> MICROS =
      Map.of(
          "WEEK",
          7 * Dates.DAY,
          "DAY",
          Dates.DAY,
          "HOUR",
          Dates.DAY / 24,
          "MINUTE",
          60_000_000L,
          "SECOND",
          1_000_000L,
          "MILLISECOND",
          1_000L,
          "MICROSECOND",
          1L);

  private static final Map<String, Type> TYPED =
      Map.of(
          "DATE",
          Type.DATE,
          "TIMESTAMP",
          Type.TIMESTAMP,
          "TIMESTAMP_LTZ",
          Type.TIMESTAMP,
          "TIMESTAMP_NTZ",
          Type.TIMESTAMP_NTZ,
          "X",
          Type.BINARY);

  private Literals() {}

  /** The text may begin with a minus. */
  static Literal number(String text) {
    Matcher parts = NUMBER.matcher(text);
    var unused = parts.matches();
    String suffix =
        Objects.toString(parts.group(2), text.matches(".*[eE].*") ? "D" : "")
            .toUpperCase(Locale.ROOT);
    try {
      BigDecimal value = new BigDecimal(parts.group(1));
      return switch (suffix) {
        case "Y" -> new Literal((long) value.byteValueExact(), Type.BYTE);
        case "S" -> new Literal((long) value.shortValueExact(), Type.SHORT);
        case "L" -> Literal.of(value.longValueExact());
        case "F" -> finite(Float.parseFloat(parts.group(1)), Type.FLOAT);
        case "D" -> finite(Double.parseDouble(parts.group(1)), Type.DOUBLE);
        default -> exact(value, suffix.isEmpty() && !text.contains("."));
      };
    } catch (ArithmeticException | NumberFormatException e) {
      throw new AnalysisFailure("The number " + text + " does not fit its type.");
    }
  }

  /**
   * Takes a literal such as {@code DATE '2026-01-31'} or {@code INTERVAL 3 DAYS}, if one comes
   * next.
   */
  static Optional<Literal> typed(Tokens tokens, ZoneId zone) {
    Token word = tokens.peek();
    Type type = TYPED.get(word.text().toUpperCase(Locale.ROOT));
    if (word.is("INTERVAL") && startsTerm(tokens, 1)) {
      tokens.take();
      return Optional.of(interval(tokens, word));
    } else if (type == null
        || word.category() != Token.Category.WORD
        || tokens.peek(1).category() != Token.Category.STRING) {
      return Optional.empty();
    }
    tokens.take();
    Literal text = Literal.of(tokens.take().text());
    Expression value =
        type.equals(Type.BINARY)
            ? Functions.call("unhex", List.of(text), zone)
            : Casts.tryCast(text, type, zone);
    if (Functions.fold(value) instanceof Literal literal && literal.value() != null) {
      return Optional.of(literal);
    }
    throw tokens.error(text + " is no " + type, word);
  }

  static boolean isDaysInShorterUnits(Literal literal, Token last) {
    return literal.type().equals(Type.DAY_TIME_INTERVAL)
        && literal.value() instanceof Long micros
        && micros % Dates.DAY == 0
        && last.text().matches("(?is).*(hour|minute|second).*");
  }

  private static Literal finite(double value, Type type) {
    if (Double.isInfinite(value)) {
      throw new ArithmeticException();
    }
    return new Literal(value, type);
  }

  private static Literal exact(BigDecimal value, boolean whole) {
    if (value.precision() - Math.min(0, value.scale()) > Type.MAX_PRECISION
        || value.scale() > Type.MAX_PRECISION) {
      throw new ArithmeticException();
    } else if (whole && value.unscaledValue().bitLength() < Long.SIZE) {
      return new Literal(
          value.longValue(),
          value.unscaledValue().bitLength() < Integer.SIZE ? Type.INT : Type.LONG);
    }
    Type type = Decimals.typeOf(value);
    return new Literal(Decimals.box(value, type), type);
  }

  private static boolean startsTerm(Tokens tokens, int ahead) {
    int value = ahead + (tokens.peek(ahead).is("-") || tokens.peek(ahead).is("+") ? 1 : 0);
    Token.Category category = tokens.peek(value).category();
    return (category == Token.Category.STRING && ahead == 1)
        || ((category == Token.Category.STRING || category == Token.Category.NUMBER)
            && isUnit(tokens.peek(value + 1)));
  }

  private static boolean isUnit(Token token) {
    return token.category() == Token.Category.WORD
        && (MONTHS.containsKey(unit(token.text())) || MICROS.containsKey(unit(token.text())));
  }

  private static String unit(String word) {
    return word.toUpperCase(Locale.ROOT).replaceFirst("S$", "");
  }

  /** Brings every form to that of {@code '1 day -2 hours'}. */
  private static Literal interval(Tokens tokens, Token start) {
    StringBuilder terms = new StringBuilder();
    do {
      boolean negated = tokens.skip("-");
      tokens.skip("+");
      String value = tokens.take().text().strip();
      String first = isUnit(tokens.peek()) ? unit(tokens.take().text()) : "";
      String term =
          tokens.skip("TO")
              ? spanning(value, first, unit(tokens.take().text()))
              : value + " " + first;
      terms
          .append(
              negated
                  ? TERM.matcher(term)
                      .replaceAll(part -> (part.group(1).equals("-") ? "" : "-") + "$2 $3 ")
                  : term)
          .append(' ');
    } while (startsTerm(tokens, 0));
    try {
      return sum(terms.toString());
    } catch (ArithmeticException e) {
      throw tokens.error(
          "This interval is malformed, too large, or mixes years or months with shorter units",
          start);
    }
  }

  /** Such as {@code '1 02:03' DAY TO MINUTE}. */
  private static String spanning(String value, String first, String last) {
    int from = FIELDS.indexOf(first);
    int to = FIELDS.indexOf(last);
    if (from < 0 || to <= from) {
      return "malformed";
    }
    String later =
        IntStream.rangeClosed(from + 1, to)
            .mapToObj(field -> SEPARATORS.charAt(field) + "(\\d\\d?(?:\\.\\d+)?)")
            .collect(Collectors.joining());
    Matcher fields = Pattern.compile("([+-]?)(\\d+)" + later).matcher(value);
    return !fields.matches()
        ? "malformed"
        : IntStream.rangeClosed(from, to)
            .mapToObj(
                field -> fields.group(1) + fields.group(2 + field - from) + " " + FIELDS.get(field))
            .collect(Collectors.joining(" "));
  }

  private static Literal sum(String terms) {
    List<MatchResult> parts = TERM.matcher(terms).results().toList();
    if (parts.isEmpty() || !TERM.matcher(terms).replaceAll("").isEmpty()) {
      throw new ArithmeticException();
    }
    boolean inMonths = MONTHS.containsKey(unit(parts.get(0).group(3)));
    BigDecimal total = BigDecimal.ZERO;
    for (MatchResult part : parts) {
      Long size = (inMonths ? MONTHS : MICROS).get(unit(part.group(3)));
      if (size == null || (part.group(2).contains(".") && !unit(part.group(3)).equals("SECOND"))) {
        throw new ArithmeticException();
      }
      total =
          total.add(
              new BigDecimal(part.group(1) + part.group(2)).multiply(BigDecimal.valueOf(size)));
    }
    return inMonths
        ? new Literal((long) total.intValueExact(), Type.YEAR_MONTH_INTERVAL)
        : new Literal(total.toBigInteger().longValueExact(), Type.DAY_TIME_INTERVAL);
  }
}
