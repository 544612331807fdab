package dev.spindle.sql.parser;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The phrases that are keywords, and where. Any other word is a name, so that a column may be
 * called {@code date}, {@code value} or {@code end}, as in Spark.
 */
final class Keywords {
  /**
   * A phrase, and how Calcite spells it.
   *
   * @param endsOperand whether an operator or a clause comes next, rather than an operand
   */
  record Phrase(String written, String respelt, boolean endsOperand) {}

  static final List<String> UNSUPPORTED =
      List.of(
          "SORT BY",
          "DISTRIBUTE BY",
          "CLUSTER BY",
          "GROUP BY ALL",
          "ORDER BY ALL",
          "WITH RECURSIVE",
          "WITHIN GROUP",
          "PIVOT (",
          "UNPIVOT",
          "TABLESAMPLE",
          "LIKE ANY",
          "LIKE ALL",
          "LIKE SOME",
          "* EXCEPT",
          "|>",
          "<<",
          ">>",
          ">>>",
          "=>");

  static final List<String> UNSUPPORTED_AFTER_OPERAND =
      List.of("QUALIFY", "COLLATE", "VERSION AS OF", "TIMESTAMP AS OF", ":");

  /** Where an operand is due. */
  static final List<Phrase> BEFORE_OPERAND =
      phrases(
          "SELECT DISTINCT, SELECT ALL, SELECT, DISTINCT, WITH, NOT, !=NOT, CASE WHEN, CASE, GROUPING SETS, PARTITION BY, ORDER BY, ROWS BETWEEN,"
              + " RANGE BETWEEN, ROWS UNBOUNDED PRECEDING., NULL., TRUE., FALSE., UNBOUNDED PRECEDING., UNBOUNDED FOLLOWING., CURRENT ROW., *., -, ~=+, +=");

  /** These are keywords before a parenthesis, where an operand is due. */
  static final List<String> BEFORE_PARENTHESIS = List.of("ROLLUP", "CUBE", "EXISTS", "LATERAL");

  /** Where an operand has ended. */
  static final List<Phrase> AFTER_OPERAND =
      phrases(
          "SELECT DISTINCT, SELECT ALL, SELECT, FROM, WHERE, GROUP BY, HAVING, WINDOW, ORDER BY, PARTITION BY, LIMIT ALL., LIMIT, OFFSET, AS, ON, USING,"
              + " UNION ALL, UNION DISTINCT, UNION, INTERSECT ALL, INTERSECT DISTINCT, INTERSECT, EXCEPT ALL, EXCEPT DISTINCT, EXCEPT,"
              + " MINUS ALL=EXCEPT ALL, MINUS DISTINCT=EXCEPT, MINUS=EXCEPT, NATURAL., JOIN, INNER JOIN, CROSS JOIN, LEFT JOIN, LEFT OUTER JOIN,"
              + " RIGHT JOIN, RIGHT OUTER JOIN, FULL JOIN, FULL OUTER JOIN, LEFT SEMI JOIN, LEFT ANTI JOIN, SEMI JOIN=LEFT SEMI JOIN,"
              + " ANTI JOIN=LEFT ANTI JOIN, AND, OR, IS NULL., IS NOT NULL., IS TRUE., IS NOT TRUE., IS FALSE., IS NOT FALSE., IS UNKNOWN=IS NULL.,"
              + " IS NOT UNKNOWN=IS NOT NULL., IS DISTINCT FROM, IS NOT DISTINCT FROM, NOT., IN, BETWEEN, LIKE, ILIKE, RLIKE, REGEXP=RLIKE, ESCAPE,"
              + " WHEN, THEN, ELSE, END., ASC., DESC., NULLS FIRST., NULLS LAST., IGNORE NULLS., RESPECT NULLS., OVER, ROWS BETWEEN, RANGE BETWEEN,"
              + " ROWS, RANGE, PRECEDING., FOLLOWING.");

  /** The operators that Calcite has, with its spelling. */
  static final Map<String, String> OPERATORS =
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

  /** The keywords that separate a function's arguments, as in {@code substring(s FROM 2 FOR 3)}. */
  static final Map<String, List<String>> SEPARATORS =
      Map.of(
          "extract",
          List.of("FROM"),
          "substring",
          List.of("FROM", "FOR"),
          "substr",
          List.of("FROM", "FOR"),
          "trim",
          List.of("FROM"),
          "position",
          List.of("IN"),
          "overlay",
          List.of("PLACING", "FROM", "FOR"));

  private Keywords() {}

  /**
   * Longer phrases come first. One that is respelt has {@code =}; one that ends an operand has a
   * full stop.
   */
  private static List<Phrase> phrases(String list) {
    return Arrays.stream(list.split(", ", -1))
        .map(
            entry -> {
              String[] spellings = entry.replace(".", "").split("=", -1);
              return new Phrase(spellings[0], spellings[spellings.length - 1], entry.endsWith("."));
            })
        .toList();
  }
}
