package dev.spindle.sql.parser;

import dev.spindle.sql.type.AnalysisFailure;

/** Shows where in a statement something is wrong. */
final class SyntaxError extends AnalysisFailure {
  private static final int SHOWN_AROUND = 60;

  SyntaxError(String what, String sql, int offset) {
    super(describe(what, sql, offset));
  }

  private static String describe(String what, String sql, int offset) {
    int lineStart = sql.lastIndexOf('\n', offset - 1) + 1;
    String before =
        sql.substring(Math.max(lineStart, offset - SHOWN_AROUND), offset).replace('\t', ' ');
    String after =
        sql.substring(offset, Math.min(sql.length(), offset + SHOWN_AROUND))
            .lines()
            .findFirst()
            .orElse("");
    long line = 1 + sql.chars().limit(offset).filter(character -> character == '\n').count();
    return "%s, at line %d, column %d:\n%s%s\n%s^"
        .formatted(what, line, offset - lineStart + 1, before, after, " ".repeat(before.length()));
  }
}
