package dev.spindle.ui.page;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.common.ThreadDump;
import dev.spindle.ui.http.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Asks a running application's processes what their threads are doing. */
public record ThreadDumps(Function<ExecutorId, CompletableFuture<String>> executors) {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  String of(ExecutorId process) {
    if (process.equals(ExecutorId.DRIVER)) {
      return ThreadDump.take();
    }
    try {
      return executors.apply(process).orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      throw Refusal.unavailable(
          "There was no answer from %s. It may have ended, or be collecting garbage."
              .formatted(process));
    }
  }
}
