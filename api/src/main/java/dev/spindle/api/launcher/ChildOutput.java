package dev.spindle.api.launcher;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Passes on a process's output line by line, and keeps what says why it failed. Thread-safe. */
final class ChildOutput {
  private static final Pattern FAILURE_START =
      Pattern.compile(
          "Error: |Exception in thread \"main\"|application_[0-9_]+ (failed|was killed)");
  private static final int KEPT_LINES = 30;

  /** A process that the child started may hold the pipes open for ever. */
  private static final Duration DRAIN_TIME = Duration.ofSeconds(5);

  private final List<Thread> readers;

  // Guarded by this. The first lines of the failure, or else the last lines.
  private final Deque<String> kept = new ArrayDeque<>();
  private boolean sawFailure;

  ChildOutput(Process process, Consumer<String> output, Consumer<String> errors, boolean merged) {
    readers =
        List.of(
            read(process.getInputStream(), merged ? output.andThen(this::keep) : output),
            read(process.getErrorStream(), errors.andThen(this::keep)));
  }

  /** Call once the process has ended. */
  String awaitExplanation() throws InterruptedException {
    for (Thread reader : readers) {
      reader.join(DRAIN_TIME.toMillis());
    }
    synchronized (this) {
      return String.join("\n", kept);
    }
  }

  private synchronized void keep(String line) {
    if (!sawFailure && FAILURE_START.matcher(line).lookingAt()) {
      sawFailure = true;
      kept.clear();
    }
    if (!sawFailure && kept.size() == KEPT_LINES) {
      kept.removeFirst();
    }
    if (kept.size() < KEPT_LINES) {
      kept.add(line);
    }
  }

  private static Thread read(InputStream stream, Consumer<String> lines) {
    Thread reader =
        new Thread(
            () -> {
              try (BufferedReader text =
                  new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8))) {
                for (String line = text.readLine(); line != null; line = text.readLine()) {
                  lines.accept(line);
                }
              } catch (IOException e) {
                lines.accept("The output of yarn-submit ends here: " + e.getMessage());
              }
            },
            "spindle-launcher-output");
    reader.setDaemon(true);
    reader.start();
    return reader;
  }
}
