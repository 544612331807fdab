package dev.spindle.executor.process;

import dev.spindle.core.cluster.BlockServer;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.settings.Settings;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * What runs tasks in an executor process, as the transport sees it.
 *
 * @param commands never blocks
 */
record Worker(Consumer<ExecutorCommand> commands, BlockServer blocks, Runnable stop) {
  /** Makes the worker, once the driver has sent the settings. */
  interface Factory {
    Worker create(Settings settings, ClusterLink link) throws IOException;
  }
}
