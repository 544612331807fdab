package dev.spindle.sql.shell;

import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.parser.Sql;
import dev.spindle.sql.session.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Reads statements from a terminal and shows their results, until the user leaves. */
final class Shell {
  private final Session session;
  private final PrintWriter out;

  /** The thread to interrupt on Ctrl-C, while it runs statements. Guarded by this. */
  private @Nullable Thread running;

  private Shell(Session session, PrintWriter out) {
    this.session = session;
    this.out = out;
  }

  static void run(Session session) throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().system(true).provider("jni").build()) {
      Shell shell = new Shell(session, terminal.writer());
      terminal.handle(Terminal.Signal.INT, signal -> shell.cancel());
      shell.converse(
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(new Lines())
              .completer(new Completion(session))
              .option(LineReader.Option.CASE_INSENSITIVE, true)
              .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
              // In SQL, ! and \ are no commands to the editor.
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .variable(LineReader.SECONDARY_PROMPT_PATTERN, "       > ")
              .variable(LineReader.HISTORY_FILE, historyFile())
              .build());
    }
  }

  private static Path historyFile() {
    return Path.of(
        System.getenv().getOrDefault("HOME", System.getProperty("user.home")),
        ".spindle_sql_history");
  }

  private void converse(LineReader reader) {
    // This waits for the web UI, whose address would else be logged across the prompt.
    var unused = session.context().uiWebUrl();
    out.println(
        "End each statement with a semicolon. Tab completes, Ctrl-C cancels, Ctrl-D leaves.");
    while (true) {
      try {
        String text = reader.readLine("spindle> ");
        if (Lines.isExit(text)) {
          return;
        }
        runAll(text);
      } catch (UserInterruptException e) {
        // Ctrl-C at the prompt drops what was typed.
      } catch (EndOfFileException e) {
        return;
      }
    }
  }

  private void runAll(String text) {
    String problem = null;
    boolean cancelled;
    setRunning(Thread.currentThread());
    try {
      for (String statement : Sql.split(text)) {
        show(statement);
      }
    } catch (Exception | StackOverflowError e) {
      problem = "Error: " + Results.problem(e);
    } finally {
      cancelled = setRunning(null) == null;
      Thread.interrupted();
    }
    if (problem != null) {
      out.println(cancelled ? "Cancelled." : problem);
    }
    out.flush();
  }

  private void show(String statement) {
    long start = System.nanoTime();
    Relation rows = Results.of(session, statement);
    out.println(
        switch (Sql.output(statement)) {
          case ROWS -> Results.table(session, rows);
          case TEXT -> Results.text(session, rows);
          case NOTHING -> "Done";
        });
    out.printf(Locale.ROOT, "(%.2f s)%n", (System.nanoTime() - start) / 1e9);
    out.flush();
  }

  /** Returns the one before, which is null after a cancellation. */
  private synchronized @Nullable Thread setRunning(@Nullable Thread thread) {
    Thread before = running;
    running = thread;
    return before;
  }

  /** A thread that is interrupted cancels the job that it waits for, be it now or later. */
  private synchronized void cancel() {
    if (running != null) {
      running.interrupt();
      running = null;
    }
  }
}
