package dev.spindle.yarn.am;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.common.Threads;
import dev.spindle.executor.launch.ExecutorLaunch;
import dev.spindle.executor.transport.Address;
import dev.spindle.proto.MasterOrder;
import dev.spindle.yarn.allocation.ExecutorAllocator;
import dev.spindle.yarn.container.ContainerLaunches;
import dev.spindle.yarn.container.JvmPlan;
import dev.spindle.yarn.container.YarnExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Starts executors in granted containers, several at a time so that a slow node holds up none. */
final class ExecutorLauncher {
  private static final int THREADS = 25;

  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Threads.daemons("launch"));
  private final NMClient nodes = NMClient.createNMClient();
  private final ContainerLaunches launches;
  private final List<Path> userJars;

  ExecutorLauncher(ContainerLaunches launches, List<Path> userJars) {
    this.launches = launches;
    this.userJars = userJars;
  }

  void start(Configuration configuration) {
    nodes.init(configuration);
    nodes.start();
  }

  void launch(
      Container container,
      ExecutorId id,
      MasterOrder.Start context,
      JvmPlan jvm,
      Consumer<Exception> onFailure) {
    NodeId node = ExecutorAllocator.nodeOf(container);
    // Slots come from the settings, because YARN may report one core whatever was asked for.
    ExecutorLaunch launch =
        new ExecutorLaunch(
            Address.parse(context.getDriver()),
            context.getContextId(),
            new ExecutorInfo(id, node, jvm.cores()),
            List.of(),
            userJars);
    JvmPlan filledIn =
        jvm.with("APP_ID", container.getId().getApplicationAttemptId().getApplicationId())
            .with("EXECUTOR_ID", id.number());
    threads.execute(
        () -> {
          try {
            nodes.startContainer(
                container, launches.describe(filledIn, YarnExecutor.class, launch.encode()));
          } catch (IOException | YarnException | RuntimeException e) {
            onFailure.accept(e);
          }
        });
  }
}
