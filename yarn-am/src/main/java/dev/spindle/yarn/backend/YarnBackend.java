package dev.spindle.yarn.backend;

import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.Elasticity;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.cluster.WebPort;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.scheduler.allocation.AllocationSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.driver.DriverServer;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.proto.MasterOrder;
import dev.spindle.proto.MasterReport;
import dev.spindle.yarn.container.NodeJava;
import dev.spindle.yarn.container.Racks;
import dev.spindle.yarn.container.YarnConfigurations;
import dev.spindle.yarn.container.YarnSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** One context's executors: the ApplicationMaster starts them, and they connect to its server. */
final class YarnBackend implements SchedulerBackend {
  private static final Logger LOG = LogManager.getLogger(YarnBackend.class);

  /** Fetch buffers are sized for no more than this when the number of executors can grow. */
  private static final int LARGE_APPLICATION = 256;

  private final DriverServices driver;
  private final MasterHandle master;
  private final int executors;
  private final int slotsPerExecutor;
  private final Duration readyWait;
  private final AtomicInteger missingUntilReady;
  private final CompletableFuture<Optional<String>> readyOrFailure = new CompletableFuture<>();
  private final Map<ExecutorId, String> executorRacks = new ConcurrentHashMap<>();
  private final DriverServer server;
  private final Optional<WebPort> webPort;

  /** Until an executor has a rack, nobody pays for looking up those of other hosts. */
  private volatile boolean hasRacks;

  private @Nullable Racks racks;

  private YarnBackend(DriverServices driver, MasterHandle master) throws IOException {
    Settings settings = driver.settings();
    this.driver = driver;
    this.master = master;
    executors = YarnSettings.initialExecutors(settings);
    slotsPerExecutor = settings.get(ExecutorSettings.CORES);
    readyWait = settings.get(YarnSettings.READY_WAIT);
    missingUntilReady =
        new AtomicInteger((int) Math.ceil(executors * settings.get(YarnSettings.READY_RATIO)));
    server =
        DriverServer.start(
            driver,
            master.key(),
            new DriverServer.Options(master.driverHost(), mostExecutors(settings), List.of()),
            new ExecutorNews());
    try {
      webPort = WebPort.forProxy(settings, server.bindAddress(), server.address().host());
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  private int mostExecutors(Settings settings) {
    return settings.get(AllocationSettings.ENABLED)
        ? Math.max(
            executors, Math.min(LARGE_APPLICATION, settings.get(AllocationSettings.MAX_EXECUTORS)))
        : executors;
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
    master.tokens().passOnTo(server::sendTokens);
    master.send(
        MasterOrder.newBuilder()
            .setStart(
                MasterOrder.Start.newBuilder()
                    .setContextId(driver.contextId())
                    .setDriver(server.address().toString())
                    .setFirstExecutor(1)
                    .putAllSettings(driver.settings().asMap())
                    .putSettings(WebPort.URL_KEY, webPort.map(WebPort::url).orElse("")))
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
        executorRacks.remove(new ExecutorId(exit.getExecutor()));
        server.executorExited(
            new ExecutorId(exit.getExecutor()),
            new ExecutorLoss(exit.getMessage(), exit.getBlamesTasks(), exit.getFilesLost()));
      }
      case WAITING -> LOG.warn(report.getWaiting());
      case FAILED -> {
        String reason = NodeJava.explain(report.getFailed());
        readyOrFailure.complete(Optional.of(reason));
        driver.scheduler().clusterFailed(reason);
      }
      case LAUNCHED -> {
        if (!report.getRack().isEmpty()) {
          executorRacks.put(new ExecutorId(report.getLaunched()), report.getRack());
          hasRacks = true;
        }
      }
      case DRAINING -> driver.scheduler().executorDraining(new ExecutorId(report.getDraining()));
      case REPORT_NOT_SET -> {}
    }
  }

  @Override
  public String applicationId() {
    return master.applicationId();
  }

  @Override
  public int expectedSlots() {
    return executors * slotsPerExecutor;
  }

  @Override
  public Optional<Elasticity> elasticity() {
    return Optional.of(new Elasticity(executors, slotsPerExecutor));
  }

  @Override
  public void setProgress(double fraction) {
    master.send(MasterOrder.newBuilder().setProgress((float) fraction).build());
  }

  @Override
  public void setDemand(ExecutorDemand demand) {
    master.send(MasterOrder.newBuilder().setDemand(Demands.toWire(demand)).build());
  }

  @Override
  public Map<String, String> racksOf(Collection<String> hosts) {
    return hasRacks && !hosts.isEmpty() ? racks().of(hosts) : Map.of();
  }

  private synchronized Racks racks() {
    if (racks == null) {
      racks = new Racks(YarnConfigurations.create(driver.settings()));
    }
    return racks;
  }

  @Override
  public void send(ExecutorId executor, List<ExecutorCommand> commands) {
    server.send(executor, commands);
  }

  @Override
  public void killExecutor(ExecutorId executor, String reason) {
    master.send(MasterOrder.newBuilder().setDismissed(executor.number()).build());
    server.killExecutor(executor, reason);
  }

  @Override
  public Optional<WebPort> webPort() {
    return webPort;
  }

  @Override
  public CompletableFuture<String> threadDump(ExecutorId executor) {
    return server.threadDump(executor);
  }

  @Override
  public void close() {
    master.listen(report -> {});
    master.tokens().passOnTo(tokens -> {});
    // First, so that the executors' exits are not taken for failures.
    master.send(MasterOrder.newBuilder().setStop(MasterOrder.Stop.getDefaultInstance()).build());
    server.close();
    webPort.ifPresent(WebPort::close);
  }

  private final class ExecutorNews implements DriverServer.Owner {
    @Override
    public Optional<String> rackOf(ExecutorId executor) {
      return Optional.ofNullable(executorRacks.get(executor));
    }

    @Override
    public void executorRegistered(ExecutorId executor) {
      master.send(MasterOrder.newBuilder().setRegistered(executor.number()).build());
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
