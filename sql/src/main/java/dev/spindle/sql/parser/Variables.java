package dev.spindle.sql.parser;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the values of settings in place of {@code ${key}}, before a statement is read. */
final class Variables {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\{(?:(?:hivevar|hiveconf|spark|sparkconf):)?(\\S+?)}");

  private Variables() {}

  static String substitute(String sql, Function<String, Optional<String>> settings) {
    if (!sql.contains("${")
        || settings
            .apply("spark.sql.variable.substitute")
            .filter("false"::equalsIgnoreCase)
            .isPresent()) {
      return sql;
    }
    List<Token> tokens = Lexer.tokens(sql);
    return REFERENCE
        .matcher(sql)
        .replaceAll(
            reference -> {
              int at = reference.start();
              if (tokens.stream().noneMatch(token -> token.start() <= at && at < token.end())) {
                return "$0"; // It is in a comment.
              }
              return Matcher.quoteReplacement(
                  settings
                      .apply(reference.group(1))
                      .orElseThrow(
                          () ->
                              new SyntaxError(
                                  "The variable "
                                      + reference.group()
                                      + " has no value here. In a statement, SET gives it one",
                                  sql,
                                  at)));
            });
  }
}
