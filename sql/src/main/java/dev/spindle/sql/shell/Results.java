package dev.spindle.sql.shell;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.parser.Parameters;
import dev.spindle.sql.parser.Sql;
import dev.spindle.sql.session.Session;
import dev.spindle.sql.session.Tables;
import dev.spindle.sql.vector.BytesVector;
import java.time.DateTimeException;

/** Runs statements, and words what comes of them. */
final class Results {
  private static final int ROWS_SHOWN = 1000;
  private static final int NAME_LENGTH = 80;

  private Results() {}

  /** The statement names its jobs and its query, in place of a line of the shell's own code. */
  static Relation of(Session session, String statement) {
    String line = statement.strip().replaceAll("\\s+", " ");
    session.context().setJobDescription(line);
    session
        .context()
        .setCallSite(line.length() > NAME_LENGTH ? line.substring(0, NAME_LENGTH) + "..." : line);
    return Sql.statement(statement, Parameters.NONE, session);
  }

  static String table(Session session, Relation rows) {
    return Tables.show(session, rows, ROWS_SHOWN, 0, false).stripTrailing();
  }

  /** The message of a fault in a value, such as a division by zero, says all without its stack. */
  static String problem(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ArithmeticException
          || cause instanceof NumberFormatException
          || cause instanceof DateTimeException) {
        return String.valueOf(cause.getMessage());
      }
    }
    return failure instanceof SpindleException
        ? String.valueOf(failure.getMessage())
        : failure.toString();
  }

  /** The one value of a result such as EXPLAIN's. */
  static String text(Session session, Relation rows) {
    return ((BytesVector) session.engine().collect(rows.plan()).get(0).column(0))
        .text(0)
        .stripTrailing();
  }
}
