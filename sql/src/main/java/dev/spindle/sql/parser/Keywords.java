package dev.spindle.sql.parser;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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

  static final List<String> QUERY_STARTS = List.of("SELECT", "WITH", "VALUES", "(");

  static final List<String> UNSUPPORTED =
      List.of(
          "SORT BY",
          "DISTRIBUTE BY",
          "CLUSTER BY",
          "WITH RECURSIVE",
          "WITHIN GROUP",
          "PIVOT (",
          "UNPIVOT",
          "TABLESAMPLE",
          "|>",
          "=>");

  static final List<String> UNSUPPORTED_AFTER_OPERAND =
      List.of("COLLATE", "VERSION AS OF", "TIMESTAMP AS OF", ":");

  /** Where an operand is due. */
  static final List<Phrase> BEFORE_OPERAND =
      longestFirst(
          leading(
              "SELECT, DISTINCT, WITH, NOT, CASE WHEN, CASE, GROUPING SETS, PARTITION BY, ORDER BY"),
          leading("ROWS BETWEEN, RANGE BETWEEN, -"),
          closing(
              "ROWS UNBOUNDED PRECEDING, UNBOUNDED PRECEDING, UNBOUNDED FOLLOWING, CURRENT ROW"),
          closing("NULL, TRUE, FALSE, *"),
          List.of(
              new Phrase("!", "NOT", false),
              // Calcite has no ~, and a plus sign means nothing.
              new Phrase("~", "+", false),
              new Phrase("+", "", false)));

  /** These are keywords before a parenthesis, where an operand is due. */
  static final List<String> BEFORE_PARENTHESIS = List.of("ROLLUP", "CUBE", "EXISTS", "LATERAL");

  /** Where an operand has ended. */
  static final List<Phrase> AFTER_OPERAND =
      longestFirst(
          leading(
              "SELECT, FROM, WHERE, GROUP BY, HAVING, WINDOW, QUALIFY, ORDER BY, LIMIT, OFFSET, AS"),
          leading("UNION, UNION ALL, UNION DISTINCT, INTERSECT, INTERSECT ALL, INTERSECT DISTINCT"),
          leading("EXCEPT, EXCEPT ALL, EXCEPT DISTINCT"),
          leading(
              "JOIN, INNER JOIN, CROSS JOIN, LEFT JOIN, LEFT OUTER JOIN, RIGHT JOIN, RIGHT OUTER JOIN"),
          leading("FULL JOIN, FULL OUTER JOIN, LEFT SEMI JOIN, LEFT ANTI JOIN, ON, USING"),
          leading(
              "AND, OR, IS DISTINCT FROM, IS NOT DISTINCT FROM, IN, BETWEEN, LIKE, ILIKE, RLIKE, ESCAPE"),
          leading("WHEN, THEN, ELSE, OVER, PARTITION BY, ROWS, ROWS BETWEEN, RANGE, RANGE BETWEEN"),
          closing("IS NULL, IS NOT NULL, IS TRUE, IS NOT TRUE, IS FALSE, IS NOT FALSE, NOT, END"),
          closing("LIMIT ALL, NATURAL, ASC, DESC, NULLS FIRST, NULLS LAST"),
          closing("IGNORE NULLS, RESPECT NULLS, PRECEDING, FOLLOWING"),
          List.of(
              new Phrase("MINUS", "EXCEPT", false),
              new Phrase("MINUS ALL", "EXCEPT ALL", false),
              new Phrase("MINUS DISTINCT", "EXCEPT", false),
              new Phrase("SEMI JOIN", "LEFT SEMI JOIN", false),
              new Phrase("ANTI JOIN", "LEFT ANTI JOIN", false),
              new Phrase("REGEXP", "RLIKE", false),
              new Phrase("IS UNKNOWN", "IS NULL", true),
              new Phrase("IS NOT UNKNOWN", "IS NOT NULL", true)));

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

  static Stream<String> words() {
    return Stream.of(
            BEFORE_OPERAND.stream().map(Phrase::written),
            AFTER_OPERAND.stream().map(Phrase::written),
            BEFORE_PARENTHESIS.stream(),
            Stream.of("VALUES CAST TRY_CAST INTERVAL FILTER"))
        .flatMap(phrases -> phrases)
        .flatMap(phrase -> Arrays.stream(phrase.split(" ", -1)))
        .filter(word -> Character.isLetter(word.charAt(0)));
  }

  /** Phrases, between commas, that an operand follows. */
  private static List<Phrase> leading(String list) {
    return Arrays.stream(list.split(", ", -1))
        .map(words -> new Phrase(words, words, false))
        .toList();
  }

  /** Phrases, between commas, that an operator or a clause follows. */
  private static List<Phrase> closing(String list) {
    return Arrays.stream(list.split(", ", -1))
        .map(words -> new Phrase(words, words, true))
        .toList();
  }

  @SafeVarargs
  private static List<Phrase> longestFirst(List<Phrase>... groups) {
    List<Phrase> phrases = new ArrayList<>();
    for (List<Phrase> group : groups) {
      phrases.addAll(group);
    }
    phrases.sort(Comparator.comparing(phrase -> -phrase.written().length()));
    return List.copyOf(phrases);
  }
}
