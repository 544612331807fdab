package dev.spindle.core.driver;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.execution.Executor;
import dev.spindle.core.execution.ExecutorSetup;
import dev.spindle.core.memory.ThrashWatch;
import dev.spindle.core.storage.StorageSettings;
import dev.spindle.core.task.Broadcasts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.logging.log4j.LogManager;

/** One executor inside the driver, reached by plain calls. */
final class LocalBackend implements SchedulerBackend, ClusterLink {
  private final DriverServices driver;
  private final ExecutorInfo info;
  private final Executor executor;
  private final ThrashWatch thrashWatch;
  private final String applicationId = "local-" + System.currentTimeMillis();

  LocalBackend(DriverServices driver, int threads, List<Path> localDirs, Broadcasts broadcasts) {
    this.driver = driver;
    this.info = new ExecutorInfo(new ExecutorId(1), new NodeId("localhost", 0), threads);
    this.executor =
        new Executor(
            new ExecutorSetup(info, driver.settings(), localDirs, driver.classLoader()),
            this,
            broadcasts);
    this.thrashWatch =
        ThrashWatch.start(
            driver.settings().get(StorageSettings.THRASH_TIMEOUT), executor::failTasksForThrashing);
    driver.scheduler().executorAdded(info);
  }

  @Override
  public String applicationId() {
    return applicationId;
  }

  @Override
  public int expectedSlots() {
    return info.slots();
  }

  @Override
  public void send(ExecutorId target, List<ExecutorCommand> commands) {
    commands.forEach(executor::handle);
  }

  @Override
  public void killExecutor(ExecutorId target, String reason) {
    LogManager.getLogger(LocalBackend.class)
        .warn("The local executor cannot be replaced: {}", reason);
  }

  @Override
  public void close() {
    thrashWatch.close();
    executor.close();
  }

  @Override
  public void report(ExecutorReport report) {
    driver.scheduler().received(info.id(), List.of(report));
  }

  @Override
  public boolean mayCommit(long taskId) {
    return driver.scheduler().mayCommit(taskId).join();
  }

  @Override
  public InputStream fetchShuffle(NodeId node, ShuffleRange range) {
    return executor.openShuffle(range);
  }

  @Override
  public List<ExecutorId> holdersOf(BlockId block) {
    return List.of(); // It asks only for what it lacks, and it has no peers.
  }

  @Override
  public Optional<InputStream> fetchBlock(BlockId block, ExecutorId holder) throws IOException {
    return driver.blocks().openBlock(block);
  }

  @Override
  public BlockSink sendBlock(BlockId block, long tag, ExecutorId target) throws IOException {
    return driver.blocks().receiveBlock(block, tag);
  }

  @Override
  public Map<ExecutorId, NodeId> peers() {
    return Map.of();
  }
}
