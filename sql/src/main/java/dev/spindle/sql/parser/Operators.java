package dev.spindle.sql.parser;

import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Respells the operators inside one pair of parentheses, and refuses the few mixtures that Calcite
 * would group otherwise than Spark.
 */
final class Operators {
  /** The operators that Calcite has, with its spelling. */
  private static final Map<String, String> KNOWN =
      Map.ofEntries(
          Map.entry("=", "="),
          Map.entry("==", "="),
          Map.entry("<>", "<>"),
          Map.entry("!=", "<>"),
          Map.entry("<=>", "IS NOT DISTINCT FROM"),
          Map.entry("<", "<"),
          Map.entry("<=", "<="),
          Map.entry(">", ">"),
          Map.entry(">=", ">="),
          Map.entry("+", "+"),
          Map.entry("-", "-"),
          Map.entry("*", "*"),
          Map.entry("/", "/"),
          Map.entry("%", "%"),
          Map.entry(",", ","),
          Map.entry("[", "["));

  /** The functions of the operators that it lacks. All but DIV are carried by a plus. */
  private static final Map<String, String> CARRIED =
      Map.of(
          "&",
          "&",
          "|",
          "|",
          "^",
          "^",
          "<<",
          "shiftleft",
          ">>",
          "shiftright",
          ">>>",
          "shiftrightunsigned",
          "||",
          "concat",
          "div",
          "div");

  private static final Set<String> MULTIPLYING = Set.of("*", "/", "%", "div", "[");
  private static final Set<String> ADDITIVE = Set.of("+", "-", "||");
  private static final Set<String> BITWISE = Set.of("&", "|", "^", "<<", ">>", ">>>");
  private static final Set<String> PREDICATES =
      Set.of("IN", "BETWEEN", "LIKE", "ILIKE", "RLIKE", "REGEXP");

  /** The additive and bitwise operators of the current operand. */
  private final Set<String> loose = new HashSet<>();

  private boolean compared;

  /** Takes an operator, or a comma. */
  void respell(Tokens tokens, Parsed out) {
    Token token = tokens.take();
    String symbol = token.text().toLowerCase(Locale.ROOT);
    if (BITWISE.contains(symbol) || ADDITIVE.contains(symbol)) {
      loose.add(symbol);
    } else if (!MULTIPLYING.contains(symbol)) {
      loose.clear();
      compared = !symbol.equals(",");
    }
    // A plus can carry them only while they need no order among themselves.
    if (loose.size() > 1 && !Collections.disjoint(loose, BITWISE)) {
      throw tokens.error(
          "Add parentheses to say which of " + new TreeSet<>(loose) + " comes first", token);
    }
    String function = CARRIED.get(symbol);
    String known = KNOWN.get(symbol);
    if (function != null) {
      String carrier = symbol.equals("div") ? "*" : "+";
      out.add(carrier);
      out.add(new Slot.Operator(function));
      out.add(carrier);
    } else if (known != null) {
      out.add(known);
    } else {
      throw tokens.unexpected(token);
    }
  }

  /** Notes a keyword after an operand. In {@code a = b IN (c)}, Spark would compare first. */
  void endOperand(Token keyword, Tokens tokens) {
    if (compared && PREDICATES.stream().anyMatch(keyword::is)) {
      throw tokens.error(
          "Add parentheses to say whether the comparison or this comes first", keyword);
    }
    loose.clear();
    compared &= keyword.is("NOT");
  }
}
