package dev.spindle.core.web;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.WebPort;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Serves a running application's web UI. Found by {@link ServiceLoader}. */
public interface LiveUiServer {
  /**
   * Takes the port over until the result is closed.
   *
   * @param threadDumps asks an executor for its threads
   */
  Closeable serve(
      WebPort port,
      Settings settings,
      StatusStore status,
      Function<ExecutorId, CompletableFuture<String>> threadDumps)
      throws IOException;
}
