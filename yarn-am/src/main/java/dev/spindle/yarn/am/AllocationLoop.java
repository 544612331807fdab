package dev.spindle.yarn.am;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.WebPort;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Threads;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.settings.WebSettings;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.proto.MasterOrder;
import dev.spindle.proto.MasterReport;
import dev.spindle.yarn.allocation.Ask;
import dev.spindle.yarn.allocation.ContainerSize;
import dev.spindle.yarn.allocation.Decisions;
import dev.spindle.yarn.allocation.ExecutorAllocator;
import dev.spindle.yarn.allocation.FailureBudget;
import dev.spindle.yarn.backend.Demands;
import dev.spindle.yarn.container.ContainerEnvironment;
import dev.spindle.yarn.container.JvmPlan;
import dev.spindle.yarn.container.Racks;
import dev.spindle.yarn.container.YarnConfigurations;
import dev.spindle.yarn.container.YarnSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.PreemptionContainer;
import org.apache.hadoop.yarn.api.records.PreemptionMessage;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.exceptions.InvalidContainerException;
import org.apache.hadoop.yarn.exceptions.InvalidResourceRequestException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * The one thread that talks to the ResourceManager and owns the allocator. Others post to it.
 *
 * <p>Grants and exits come only in replies, so it calls again quickly while it expects any.
 */
final class AllocationLoop {
  private static final Logger LOG = LogManager.getLogger(AllocationLoop.class);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(10);
  private static final Duration IDLE_PAUSE = Duration.ofSeconds(3);
  private static final Duration UNREGISTER_TIME = Duration.ofSeconds(100);
  private static final Duration QUIET_WAIT = Duration.ofSeconds(15);

  /** A program that has made no context by then should not keep containers from others. */
  private static final Duration RESERVATION_TIME = Duration.ofSeconds(20);

  private static final Priority PRIORITY = Priority.newInstance(1);

  private interface Step {
    void run() throws IOException, YarnException;
  }

  private record Context(MasterOrder.Start order, JvmPlan jvm) {}

  private final BlockingQueue<Step> inbox = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> unregistered = new CompletableFuture<>();
  private final Settings submitted;
  private final ExecutorLauncher launcher;
  private volatile Consumer<MasterReport> listener = report -> {};

  // The loop's thread only.
  private final AMRMClient<ContainerRequest> resourceManager = AMRMClient.createAMRMClient();
  private final ExecutorAllocator allocator =
      new ExecutorAllocator(new Effects(), System::nanoTime);
  private Resource maximum = Resource.newInstance(0, 0);
  private Optional<Racks> racks = Optional.empty();
  private Optional<Context> context = Optional.empty();
  private long lastChangeNanos = System.nanoTime();
  private float progress;
  private boolean hasUnsentChange;
  private boolean explainedWait;

  AllocationLoop(Settings submitted, ExecutorLauncher launcher) {
    this.submitted = submitted;
    this.launcher = launcher;
  }

  /**
   * With {@code reserve}, asks for containers at once, so that they come while the driver starts.
   */
  void start(boolean reserve) {
    Threads.daemons("allocate").newThread(() -> run(reserve)).start();
  }

  void listen(Consumer<MasterReport> newListener) {
    listener = newListener;
  }

  /** Takes any order but the one to finish. */
  void send(MasterOrder order) {
    inbox.add(() -> obey(order));
  }

  /** Waits until YARN has stored the final status, or cannot be reached. */
  void unregister(FinalApplicationStatus status, String diagnostics) {
    inbox.add(
        () -> {
          resourceManager.unregisterApplicationMaster(status, diagnostics, historyUrl());
          unregistered.complete(true);
        });
    if (!unregistered
        .completeOnTimeout(false, UNREGISTER_TIME.toMillis(), TimeUnit.MILLISECONDS)
        .join()) {
      throw new SpindleException("YARN could not be given the final status.");
    }
  }

  @SuppressWarnings("SystemExitOutsideMain") // Without YARN the whole attempt is over.
  private void run(boolean reserve) {
    try {
      register();
      if (reserve) {
        reserveContainers();
      }
      try {
        while (!unregistered.isDone()) {
          allocate();
          takeStepsUntilNextCall();
        }
      } catch (InvalidResourceRequestException e) { // Another attempt would be refused too.
        String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        resourceManager.unregisterApplicationMaster(
            FinalApplicationStatus.FAILED,
            "YARN refuses the executors' containers. " + reason,
            historyUrl());
        unregistered.complete(true);
        System.exit(1);
      }
    } catch (Throwable e) {
      LOG.error("The ApplicationMaster cannot go on.", e);
      unregistered.complete(false);
      System.exit(1);
    }
  }

  /** A step that changes nothing for YARN, as most new demands do, brings no call forward. */
  private void takeStepsUntilNextCall() throws IOException, YarnException, InterruptedException {
    long due = System.nanoTime() + pause().toNanos();
    while (!unregistered.isDone()) {
      Step step = inbox.poll(hasUnsentChange ? 0 : due - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (step == null) {
        return;
      }
      step.run();
    }
  }

  private void register() throws IOException, YarnException {
    Configuration configuration = YarnConfigurations.create(submitted);
    resourceManager.init(configuration);
    resourceManager.start();
    maximum =
        resourceManager
            .registerApplicationMaster(ContainerEnvironment.get("NM_HOST"), -1, "")
            .getMaximumResourceCapability();
    launcher.start(configuration);
    racks = Optional.of(new Racks(configuration));
  }

  private void reserveContainers() {
    JvmPlan jvm = JvmPlan.executor(submitted);
    if (jvm.size().fitsIn(maximum)) { // If not, the first context is told.
      allocator.reserve(jvm.size(), YarnSettings.initialExecutors(submitted));
    }
    CompletableFuture.delayedExecutor(
            RESERVATION_TIME.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(() -> inbox.add(this::endUnusedReservation));
  }

  private void endUnusedReservation() {
    if (context.isEmpty()) {
      allocator.stop();
    }
  }

  private void allocate() throws IOException, YarnException {
    AllocateResponse reply = resourceManager.allocate(progress);
    hasUnsentChange = false;
    reply.getAllocatedContainers().forEach(allocator::granted);
    reply.getCompletedContainersStatuses().forEach(allocator::completed);
    Optional.ofNullable(reply.getPreemptionMessage()).ifPresent(this::drain);
    allocator.releaseOverdue();
    if (allocator.openAsks() == 0) {
      explainedWait = false;
    } else if (!explainedWait && sinceChange().compareTo(QUIET_WAIT) > 0) {
      context.ifPresent(waiting -> explainWait(waiting.jvm().size(), reply));
    }
  }

  private void drain(PreemptionMessage notice) {
    Set<PreemptionContainer> containers = new HashSet<>();
    if (notice.getStrictContract() != null) {
      containers.addAll(notice.getStrictContract().getContainers());
    }
    if (notice.getContract() != null) {
      containers.addAll(notice.getContract().getContainers());
    }
    containers.forEach(container -> allocator.preempting(container.getId()));
  }

  private void explainWait(ContainerSize size, AllocateResponse reply) {
    explainedWait = true;
    report(
        MasterReport.newBuilder()
            .setWaiting(
                "Still waiting for %d executor(s) of %s. The queue has %s free, over %d node(s); smaller executors may fit sooner."
                    .formatted(
                        allocator.openAsks(),
                        Sizes.format(size.megabytes() << 20),
                        Sizes.format(reply.getAvailableResources().getMemorySize() << 20),
                        reply.getNumClusterNodes())));
  }

  /** Grows with the wait, so that a full cluster is not pestered. */
  private Duration pause() {
    Duration growing = SHORTEST_PAUSE.plus(sinceChange().dividedBy(4));
    return allocator.awaitsNews() && growing.compareTo(IDLE_PAUSE) < 0 ? growing : IDLE_PAUSE;
  }

  private void changed() {
    hasUnsentChange = true;
    lastChangeNanos = System.nanoTime();
  }

  private Duration sinceChange() {
    return Duration.ofNanos(System.nanoTime() - lastChangeNanos);
  }

  private void obey(MasterOrder order) {
    switch (order.getOrderCase()) {
      case START -> startExecutors(order.getStart());
      case STOP -> allocator.stop();
      case DEMAND -> allocator.follow(Demands.fromWire(order.getDemand()));
      case PROGRESS -> progress = order.getProgress();
      case REGISTERED -> allocator.registered(new ExecutorId(order.getRegistered()));
      case DISMISSED -> allocator.dismissed(new ExecutorId(order.getDismissed()));
      case DISCONNECTED -> {
        changed();
        allocator.disconnected(new ExecutorId(order.getDisconnected()));
      }
      case FINISH, TOKENS, ORDER_NOT_SET ->
          throw new IllegalArgumentException(order.getOrderCase().name());
    }
  }

  private void startExecutors(MasterOrder.Start order) {
    try {
      Settings settings = new Settings(order.getSettingsMap());
      Optional.ofNullable(order.getSettingsMap().get(WebPort.URL_KEY)).ifPresent(this::track);
      JvmPlan jvm = JvmPlan.executor(settings);
      jvm.checkFits(maximum);
      FailureBudget budget =
          new FailureBudget(
              executors -> ExecutorSettings.maxFailures(settings, executors),
              settings.find(YarnSettings.FAILURE_WINDOW));
      context = Optional.of(new Context(order, jvm));
      allocator.start(
          new ExecutorAllocator.Plan(
              jvm.size(),
              YarnSettings.initialExecutors(settings),
              new ExecutorId(order.getFirstExecutor()),
              settings.get(YarnSettings.START_TIMEOUT),
              budget),
          Demands.fromWire(order.getDemand()));
    } catch (SpindleException e) {
      listener.accept(
          MasterReport.newBuilder()
              .setContextId(order.getContextId())
              .setFailed(String.valueOf(e.getMessage()))
              .build());
    }
  }

  private void track(String webUi) {
    changed();
    resourceManager.updateTrackingUrl(webUi);
  }

  /** Where YARN's link leads once the application has ended. Empty if nowhere. */
  private String historyUrl() {
    Settings latest =
        context.map(last -> new Settings(last.order().getSettingsMap())).orElse(submitted);
    ContainerId self = ContainerId.fromString(ContainerEnvironment.get("CONTAINER_ID"));
    String applicationId = self.getApplicationAttemptId().getApplicationId().toString();
    return WebSettings.historyUrl(latest, applicationId).orElse("");
  }

  private void report(MasterReport.Builder report) {
    listener.accept(report.setContextId(context.orElseThrow().order().getContextId()).build());
  }

  private final class Effects implements Decisions {
    @Override
    public void ask(Ask ask) {
      changed();
      resourceManager.addContainerRequest(request(ask));
    }

    @Override
    public void withdraw(Ask ask) {
      changed();
      // The client keeps each request object, and forgets only the very one that it is given.
      resourceManager.removeContainerRequest(
          resourceManager.getMatchingRequests(ask.id()).iterator().next());
    }

    @Override
    public void avoid(List<String> added, List<String> removed) {
      changed();
      resourceManager.updateBlacklist(added, removed);
    }

    @Override
    public void release(ContainerId container) {
      changed();
      resourceManager.releaseAssignedContainer(container);
    }

    @Override
    public void launch(Container container, ExecutorId executor) {
      Context current = context.orElseThrow();
      String host = container.getNodeId().getHost();
      String rack = racks.orElseThrow().of(List.of(host)).getOrDefault(host, "");
      report(MasterReport.newBuilder().setLaunched(executor.number()).setRack(rack));
      launcher.launch(
          container,
          executor,
          current.order(),
          current.jvm(),
          failure ->
              inbox.add(
                  () ->
                      allocator.launchFailed(
                          container.getId(),
                          failure.toString(),
                          failure instanceof InvalidContainerException)));
    }

    @Override
    public void executorDraining(ExecutorId executor) {
      report(MasterReport.newBuilder().setDraining(executor.number()));
    }

    @Override
    public void executorLost(ExecutorId executor, ExecutorLoss loss) {
      report(
          MasterReport.newBuilder()
              .setExit(
                  MasterReport.Exit.newBuilder()
                      .setExecutor(executor.number())
                      .setMessage(loss.message())
                      .setBlamesTasks(loss.blamesTasks())
                      .setFilesLost(loss.filesLost())));
    }

    @Override
    public void giveUp(String message) {
      report(MasterReport.newBuilder().setFailed(message));
    }

    private ContainerRequest request(Ask ask) {
      return ContainerRequest.newBuilder()
          .capability(ask.size().toResource())
          .nodes(ask.hosts().toArray(String[]::new))
          .priority(PRIORITY)
          .nodeLabelsExpression(submitted.find(YarnSettings.EXECUTOR_LABEL).orElse(null))
          .allocationRequestId(ask.id())
          .build();
    }
  }
}
