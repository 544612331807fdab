package dev.spindle.executor.local;

import dev.spindle.core.common.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** An executor's JVM. Its output goes to this process's standard error. Thread-safe. */
final class ChildProcess {
  private static final Logger LOG = LogManager.getLogger(ChildProcess.class);
  private static final int TAIL_BYTES = 2000;

  /** A process that the executor started may hold the pipe open after the executor's exit. */
  private static final Duration LAST_OUTPUT_TIME = Duration.ofSeconds(1);

  private final Process process;
  private final Thread forwarder;

  // Guarded by this.
  private byte[] tail = new byte[0];

  private ChildProcess(Process process) {
    this.process = process;
    this.forwarder = Threads.daemons("executor-output").newThread(this::forwardOutput);
  }

  static ChildProcess start(List<String> command, Map<String, String> environment)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(environment);
    ChildProcess child = new ChildProcess(builder.start());
    child.forwarder.start();
    return child;
  }

  /** Writes all of the process's standard input. */
  void feed(byte[] input) {
    try (OutputStream pipe = process.getOutputStream()) {
      pipe.write(input);
    } catch (IOException e) {
      LOG.debug("Process {} is already gone; its exit code will say why.", process.pid(), e);
    }
  }

  /** Waits for the process and its output to end, and returns its exit code. */
  int awaitExit() throws InterruptedException {
    int code = process.waitFor();
    forwarder.join(LAST_OUTPUT_TIME.toMillis());
    return code;
  }

  /** Kills the process unless it ends within {@code grace}. Does not wait. */
  void killAfter(Duration grace) {
    CompletableFuture.delayedExecutor(grace.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(this::kill);
  }

  void kill() {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      // Process.destroyForcibly would close the pipe, and lose the last output.
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  synchronized String lastOutput() {
    return new String(tail, StandardCharsets.UTF_8).strip();
  }

  private void forwardOutput() {
    byte[] buffer = new byte[8192];
    try (InputStream output = process.getInputStream()) {
      for (int length = output.read(buffer); length >= 0; length = output.read(buffer)) {
        System.err.write(buffer, 0, length);
        remember(buffer, length);
      }
    } catch (IOException e) {
      LOG.debug("The output of process {} broke off.", process.pid(), e);
    }
  }

  private synchronized void remember(byte[] output, int length) {
    byte[] joined =
        ByteBuffer.allocate(tail.length + length).put(tail).put(output, 0, length).array();
    tail = Arrays.copyOfRange(joined, Math.max(0, joined.length - TAIL_BYTES), joined.length);
  }
}
