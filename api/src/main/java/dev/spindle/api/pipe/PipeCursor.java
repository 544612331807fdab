package dev.spindle.api.pipe;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Threads;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * The output of a running command. Helper threads block on its three streams and post events, while
 * the records that feed it are computed on the task's own thread, between events.
 */
final class PipeCursor extends Cursor<String> implements AutoCloseable {
  private static final int QUEUED_EVENTS = 8;
  private static final int ERROR_LINES_KEPT = 10;
  private static final long KILL_CHECK_MILLIS = 100;

  private final PipeCommand<?> command;
  private final Charset charset;
  private final Process process;
  private final Cursor<?> input;
  private final RunningTask task;
  private final ExecutorService helpers = Executors.newCachedThreadPool(Threads.daemons("pipe"));
  private final BlockingQueue<PipeEvent> events = new ArrayBlockingQueue<>(QUEUED_EVENTS);
  private final Writer commandInput;
  private Iterator<String> lines = Collections.emptyIterator();
  private boolean ended;

  private sealed interface PipeEvent {}

  private record WantsInput() implements PipeEvent {}

  private record Printed(List<String> lines) implements PipeEvent {}

  private record Exited() implements PipeEvent {}

  private record Failed(Throwable cause) implements PipeEvent {}

  private interface Work {
    void run() throws Exception;
  }

  PipeCursor(PipeCommand<?> command, Process process, Cursor<?> input, RunningTask task) {
    this.command = command;
    this.charset = Charset.forName(command.encoding());
    this.process = process;
    this.input = input;
    this.task = task;
    commandInput = new OutputStreamWriter(process.getOutputStream(), charset.newEncoder());
    events.add(new WantsInput());
    Future<String> lastErrors = helpers.submit(this::relayErrors);
    inBackground(
        () -> {
          readOutput();
          checkExit(lastErrors);
        });
  }

  @Override
  public Object next() throws Exception {
    while (!lines.hasNext()) {
      if (ended) {
        return END;
      }
      task.checkNotAborted();
      PipeEvent event = events.poll(KILL_CHECK_MILLIS, TimeUnit.MILLISECONDS);
      if (event instanceof WantsInput) {
        feed();
      } else if (event instanceof Printed printed) {
        lines = printed.lines().iterator();
      } else if (event instanceof Failed failed) {
        throw Unchecked.rethrow(failed.cause());
      } else if (event instanceof Exited) {
        ended = true;
      }
    }
    return lines.next();
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    process.toHandle().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    helpers.shutdownNow();
  }

  private void feed() throws Exception {
    StringBuilder text = new StringBuilder();
    while (text.length() < command.bufferBytes()) {
      Object record = input.next();
      if (record == END) {
        inBackground(() -> write(text, true));
        return;
      }
      text.append(record).append('\n');
    }
    inBackground(() -> write(text, false));
  }

  private void write(CharSequence text, boolean isLast)
      throws CharacterCodingException, InterruptedException {
    try {
      commandInput.append(text).flush();
      if (isLast) {
        commandInput.close();
      } else {
        events.put(new WantsInput());
      }
    } catch (CharacterCodingException e) {
      throw e;
    } catch (IOException e) {
      // The command has stopped reading, as head does. Its exit status says whether that is a
      // failure.
    }
  }

  private void readOutput() throws IOException, InterruptedException {
    try (BufferedReader reader =
        new BufferedReader(new InputStreamReader(process.getInputStream(), charset.newDecoder()))) {
      List<String> batch = new ArrayList<>();
      long length = 0;
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        batch.add(line);
        length += line.length() + 1;
        if (length >= command.bufferBytes() || !reader.ready()) {
          events.put(new Printed(batch));
          batch = new ArrayList<>();
          length = 0;
        }
      }
      events.put(new Printed(batch));
    }
  }

  /** Copies the command's errors to the executor's, and returns the last few. */
  private String relayErrors() throws IOException {
    Deque<String> last = new ArrayDeque<>();
    try (BufferedReader reader = process.errorReader(charset)) {
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        System.err.println(line);
        last.add(line);
        if (last.size() > ERROR_LINES_KEPT) {
          last.remove();
        }
      }
    }
    return String.join("\n", last);
  }

  private void checkExit(Future<String> lastErrors)
      throws InterruptedException, ExecutionException {
    int status = process.waitFor();
    if (status != 0) {
      throw new IllegalStateException(
          "The command %s exited with status %d.\n%s"
              .formatted(command.words(), status, lastErrors.get())
              .strip());
    }
    events.put(new Exited());
  }

  private void inBackground(Work work) {
    helpers.execute(
        () -> {
          try {
            work.run();
          } catch (InterruptedException e) {
            // The task has ended.
          } catch (CharacterCodingException e) {
            report(
                new SpindleException(
                    "Text going to or from the command %s is not valid %s. Give pipe another encoding."
                        .formatted(command.words(), charset),
                    e));
          } catch (Throwable e) {
            report(e);
          }
        });
  }

  private void report(Throwable failure) {
    try {
      events.put(new Failed(failure));
    } catch (InterruptedException e) {
      // The task has ended.
    }
  }
}
