package dev.spindle.yarn.backend;

import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.scheduler.allocation.AllocationSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.driver.DriverServer;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.proto.MasterOrder;
import dev.spindle.proto.MasterReport;
import dev.spindle.yarn.container.YarnSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** One context's executors: the ApplicationMaster starts them, and they connect to its server. */
final class YarnBackend implements SchedulerBackend {
  private static final Logger LOG = LogManager.getLogger(YarnBackend.class);

  private final DriverServices driver;
  private final MasterHandle master;
  private final int executors;
  private final int slots;
  private final Duration readyWait;
  private final AtomicInteger missingUntilReady;
  private final CompletableFuture<Optional<String>> readyOrFailure = new CompletableFuture<>();
  private final DriverServer server;

  private YarnBackend(DriverServices driver, MasterHandle master) throws IOException {
    Settings settings = driver.settings();
    this.driver = driver;
    this.master = master;
    executors = settings.get(YarnSettings.EXECUTORS);
    slots = executors * settings.get(ExecutorSettings.CORES);
    if (settings.get(AllocationSettings.ENABLED)) {
      LOG.warn(
          "Dynamic allocation has no effect on YARN. Running {} executors; --num-executors changes that.",
          executors);
    }
    readyWait = settings.get(YarnSettings.READY_WAIT);
    missingUntilReady =
        new AtomicInteger((int) Math.ceil(executors * settings.get(YarnSettings.READY_RATIO)));
    server =
        DriverServer.start(
            driver,
            master.key(),
            new DriverServer.Options(master.driverHost(), executors, List.of()),
            new ExecutorNews());
  }

  static YarnBackend start(DriverServices driver, MasterHandle master) throws IOException {
    YarnBackend backend = new YarnBackend(driver, master);
    try {
      backend.requestExecutors();
      backend.awaitReady();
      return backend;
    } catch (IOException | RuntimeException e) {
      backend.close();
      throw e;
    }
  }

  private void requestExecutors() {
    master.listen(this::received);
    master.send(
        MasterOrder.newBuilder()
            .setStart(
                MasterOrder.Start.newBuilder()
                    .setContextId(driver.contextId())
                    .setDriver(server.address().toString())
                    .setFirstExecutor(1)
                    .putAllSettings(driver.settings().asMap()))
            .build());
  }

  /** Otherwise the first executor to arrive would get all of the first job, and of the cache. */
  private void awaitReady() throws IOException {
    if (missingUntilReady.get() <= 0) {
      return;
    }
    try {
      Optional<String> failure = readyOrFailure.get(readyWait.toMillis(), TimeUnit.MILLISECONDS);
      if (failure.isPresent()) {
        throw new SpindleException(failure.get());
      }
    } catch (TimeoutException e) {
      LOG.info("Going on with fewer than the {} executors asked for.", executors);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for executors.");
    } catch (ExecutionException e) {
      throw new IOException(e);
    }
  }

  private void received(MasterReport report) {
    if (!report.getContextId().equals(driver.contextId())) {
      return;
    }
    switch (report.getReportCase()) {
      case EXIT -> {
        MasterReport.Exit exit = report.getExit();
        server.executorExited(
            new ExecutorId(exit.getExecutor()),
            new ExecutorLoss(exit.getMessage(), exit.getBlamesTasks(), exit.getFilesLost()));
      }
      case WAITING -> LOG.warn(report.getWaiting());
      case FAILED -> {
        readyOrFailure.complete(Optional.of(report.getFailed()));
        driver.scheduler().clusterFailed(report.getFailed());
      }
      case LAUNCHED, REPORT_NOT_SET -> {}
    }
  }

  @Override
  public String applicationId() {
    return master.applicationId();
  }

  @Override
  public int expectedSlots() {
    return slots;
  }

  @Override
  public void send(ExecutorId executor, List<ExecutorCommand> commands) {
    server.send(executor, commands);
  }

  @Override
  public void killExecutor(ExecutorId executor, String reason) {
    server.killExecutor(executor, reason);
  }

  @Override
  public void close() {
    master.listen(report -> {});
    // First, so that the executors' exits are not taken for failures.
    master.send(MasterOrder.newBuilder().setStop(MasterOrder.Stop.getDefaultInstance()).build());
    server.close();
  }

  private final class ExecutorNews implements DriverServer.Owner {
    @Override
    public void executorRegistered(ExecutorId executor) {
      if (missingUntilReady.decrementAndGet() <= 0) {
        readyOrFailure.complete(Optional.empty());
      }
    }

    @Override
    public void executorDisconnected(ExecutorId executor) {
      master.send(MasterOrder.newBuilder().setDisconnected(executor.number()).build());
    }
  }
}
