package dev.spindle.sql.shell;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.parser.Sql;
import dev.spindle.sql.session.Session;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/**
 * Runs the scripts that it is given, and then the shell if none was an {@code -e} or {@code -f}.
 */
public final class SqlCommand {
  private SqlCommand() {}

  /**
   * Takes pairs, as {@code bin/spindle} makes them: {@code -e SQL}, {@code -f FILE} or {@code -i
   * FILE}.
   */
  public static void main(String[] args) throws IOException {
    List<String> statements = new ArrayList<>();
    boolean interactive = true;
    for (int at = 0; at < args.length; at += 2) {
      statements.addAll(Sql.split(args[at].equals("-e") ? args[at + 1] : read(args[at + 1])));
      interactive &= args[at].equals("-i");
    }
    SparkContext context = new SparkContext(new SparkConf());
    Session session = new Session(context, Map.of());
    // System.out would hide a full disk or a closed pipe.
    OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    for (String statement : statements) {
      try {
        print(statement, session, out);
      } catch (Exception e) {
        throw new SpindleException(Results.problem(e), e);
      }
    }
    if (interactive) {
      Shell.run(session);
    }
    context.stop();
  }

  private static void print(String statement, Session session, OutputStream out)
      throws IOException {
    Relation rows = Results.of(session, statement);
    switch (Sql.output(statement)) {
      case ROWS -> new TabSeparated(session, out).write(rows);
      case TEXT -> out.write((Results.text(session, rows) + "\n").getBytes(StandardCharsets.UTF_8));
      case NOTHING -> {}
    }
    out.flush();
  }

  private static String read(String file) {
    try {
      return Files.readString(Path.of(file));
    } catch (NoSuchFileException e) {
      throw new SpindleException("There is no script " + file + " on this machine.");
    } catch (CharacterCodingException e) {
      throw new SpindleException("The script " + file + " is not UTF-8 text.");
    } catch (IOException e) {
      throw new SpindleException("Cannot read the script " + file + ": " + e);
    }
  }
}
