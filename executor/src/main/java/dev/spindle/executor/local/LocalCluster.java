package dev.spindle.executor.local;

import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.common.Threads;
import dev.spindle.executor.driver.DriverServer;
import dev.spindle.executor.launch.ExecutorLaunch;
import dev.spindle.executor.launch.ExitCodes;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.executor.transport.Preloader;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Keeps a fixed number of executor processes running, until too many have failed. */
final class LocalCluster implements SchedulerBackend, DriverServer.Owner {
  private static final String HOST = InetAddress.getLoopbackAddress().getHostAddress();

  /** How long an executor that was told to exit may take. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  /** One executor, from the start of its process until its folders are deleted. */
  private static final class Child {
    final ChildProcess process;
    final CompletableFuture<Void> cleanedUp = new CompletableFuture<>();
    boolean registered;
    boolean killedOnRequest;

    Child(ChildProcess process) {
      this.process = process;
    }
  }

  private final DriverServices driver;
  private final ClusterPlan plan;
  private final ApplicationKey key;
  private final DriverServer server;

  // Guarded by this, as are the children's fields.
  private final Map<ExecutorId, Child> children = new HashMap<>();
  private int started;
  private int failures;
  private boolean replacing = true;

  private LocalCluster(DriverServices driver, ClusterPlan plan) throws IOException {
    this.driver = driver;
    this.plan = plan;
    this.key = ApplicationKey.generate();
    // Whatever the settings say for use on a real cluster, this one stays on loopback.
    DriverServices onLoopback =
        new DriverServices(
            driver.contextId(),
            driver.settings().with(NetworkSettings.DRIVER_HOST.key(), HOST),
            driver.scheduler(),
            driver.blockLocations(),
            driver.blocks(),
            driver.classLoader());
    this.server =
        DriverServer.start(
            onLoopback, key, new DriverServer.Options(HOST, plan.executors(), List.of()), this);
  }

  static LocalCluster start(DriverServices driver, ClusterPlan plan) throws IOException {
    Preloader.start();
    List<ChildProcess> processes = new ArrayList<>();
    try {
      // The JVMs load their classes while this one makes the key and starts to listen.
      while (processes.size() < plan.executors()) {
        processes.add(ChildProcess.start(plan.command(), plan.environment()));
      }
      LocalCluster cluster = new LocalCluster(driver, plan);
      for (int i = 0; i < processes.size(); i++) {
        cluster.adopt(processes.get(i), new NodeId(HOST, i + 1));
      }
      return cluster;
    } catch (IOException | RuntimeException e) {
      processes.forEach(ChildProcess::kill);
      throw e;
    }
  }

  @Override
  public String applicationId() {
    return "local-cluster-" + driver.contextId();
  }

  @Override
  public int expectedSlots() {
    return plan.executors() * plan.cores();
  }

  @Override
  public void send(ExecutorId executor, List<ExecutorCommand> commands) {
    server.send(executor, commands);
  }

  @Override
  public CompletableFuture<String> threadDump(ExecutorId executor) {
    return server.threadDump(executor);
  }

  @Override
  public void killExecutor(ExecutorId executor, String reason) {
    update(executor, child -> child.killedOnRequest = true);
    server.killExecutor(executor, reason);
  }

  @Override
  public void executorRegistered(ExecutorId executor) {
    update(executor, child -> child.registered = true);
  }

  @Override
  public void executorDisconnected(ExecutorId executor) {
    update(executor, child -> child.process.killAfter(GRACE));
  }

  @Override
  public void close() {
    List<Child> remaining;
    synchronized (this) {
      replacing = false;
      remaining = List.copyOf(children.values());
      remaining.stream().filter(child -> !child.registered).forEach(child -> child.process.kill());
    }
    server.close();
    remaining.forEach(child -> child.process.killAfter(GRACE));
    remaining.forEach(child -> child.cleanedUp.join());
  }

  private synchronized void update(ExecutorId executor, Consumer<Child> change) {
    Child child = children.get(executor);
    if (child != null) {
      change.accept(child);
    }
  }

  /** Gives a new process its identity, and watches it. */
  private synchronized void adopt(ChildProcess process, NodeId node) {
    ExecutorId id = new ExecutorId(++started);
    ExecutorInfo info = new ExecutorInfo(id, node, plan.cores());
    List<Path> folders = NodeFolders.of(plan.localRoots(), driver.contextId(), node);
    ExecutorLaunch launch =
        new ExecutorLaunch(server.address(), driver.contextId(), info, folders, plan.userJars());
    Child child = new Child(process);
    children.put(id, child);
    Threads.daemons("executor-" + id.number()).newThread(() -> supervise(child, launch)).start();
  }

  private void supervise(Child child, ExecutorLaunch launch) {
    ExecutorId id = launch.info().id();
    boolean replaced = false;
    try {
      child.process.feed(LocalExecutorMain.input(launch, key));
      int exitCode = child.process.awaitExit();
      String message = "Executor " + id.number() + " " + ExitCodes.describe(exitCode);
      server.executorExited(id, new ExecutorLoss(message, true, false));
      replaced = replace(child, launch.info().node(), message);
    } catch (InterruptedException e) {
      child.process.kill();
    } finally {
      if (replaced) {
        NodeFolders.deletePrivateFiles(launch.localDirs(), id);
      } else {
        NodeFolders.delete(launch.localDirs());
      }
      synchronized (this) {
        children.remove(id);
      }
      child.cleanedUp.complete(null);
    }
  }

  private synchronized boolean replace(Child child, NodeId node, String exitMessage) {
    if (!replacing) {
      return false;
    }
    if (!child.killedOnRequest && ++failures >= plan.maxFailures()) {
      String output = child.process.lastOutput();
      fail(
          "%d executors have failed, which is the limit (%s). %s.%s"
              .formatted(
                  failures,
                  ExecutorSettings.MAX_FAILURES.key(),
                  exitMessage,
                  output.isEmpty() ? "" : " Its last output:\n" + output));
      return false;
    }
    try {
      adopt(ChildProcess.start(plan.command(), plan.environment()), node);
      return true;
    } catch (IOException e) {
      fail(exitMessage + ", and no other could be started: " + e.getMessage());
      return false;
    }
  }

  private void fail(String message) {
    replacing = false;
    driver.scheduler().clusterFailed(message);
  }
}
