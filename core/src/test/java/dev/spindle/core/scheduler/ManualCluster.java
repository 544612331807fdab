package dev.spindle.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.Elasticity;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.MapStatus;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.BlockManagerMaster;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The real scheduler over executors that do only what the test says, when it says so. */
final class ManualCluster implements SchedulerBackend {
  /** A task that was launched. */
  record Launch(long id, String stage, int partition, int attemptNumber, int executor) {
    String label() {
      return stage + partition;
    }
  }

  static final byte[] NOTHING = new byte[0];

  final BlockManagerMaster blocks = new BlockManagerMaster();
  final StatusStore status = new StatusStore();
  final Scheduler scheduler;
  final List<Launch> launches = new ArrayList<>();
  final List<List<ExecutorCommand>> batches = new ArrayList<>();

  final List<Integer> killed = new ArrayList<>();
  final Map<String, String> racks = new HashMap<>();
  final List<String> rackLookUps = new ArrayList<>();
  ExecutorDemand demand = ExecutorDemand.NONE;

  private final int expectedSlots;
  private final @Nullable Elasticity elasticity;
  private final Map<Long, Launch> live = new LinkedHashMap<>();
  private final Map<Integer, String> stageNames = new HashMap<>();
  private final Deque<Runnable> preparations = new ArrayDeque<>();
  private boolean preparationsHeld;
  private long nanos;

  /** One that expects no more executors than it has. */
  ManualCluster(Map<String, String> settings) {
    this(settings, 0, null);
  }

  ManualCluster(Map<String, String> settings, int expectedSlots, @Nullable Elasticity elasticity) {
    this.expectedSlots = expectedSlots;
    this.elasticity = elasticity;
    EventBus events = new EventBus();
    events.addListener(status);
    scheduler =
        new Scheduler(
            new Settings(settings),
            blocks,
            events,
            () -> Instant.ofEpochSecond(1, nanos),
            () -> nanos,
            preparations::add);
    scheduler.attach(this);
  }

  /** Executor {@code n} is alone on {@code hostn}. */
  static ManualCluster of(int executors, int slots) {
    return new ManualCluster(Map.of()).withExecutors(executors, slots);
  }

  ManualCluster withExecutors(int executors, int slots) {
    for (int number = 1; number <= executors; number++) {
      addExecutor(number, new NodeId("host" + number, 1), slots);
    }
    return this;
  }

  void addExecutor(int number, NodeId node, int slots) {
    scheduler
        .inbox()
        .executorAdded(
            new ExecutorInfo(new ExecutorId(number), node, slots, racks.get(node.host())));
    settle();
  }

  void loseExecutor(int number, boolean blamesTasks, boolean filesLost) {
    live.values().removeIf(task -> task.executor() == number);
    ExecutorLoss loss = new ExecutorLoss("It ran out of luck.", blamesTasks, filesLost);
    scheduler.inbox().executorLost(new ExecutorId(number), loss);
    settle();
  }

  JobHandle submit(FakeStage stage) {
    return submit(stage.request(Map.of()));
  }

  JobHandle submit(JobRequest request) {
    JobHandle job = scheduler.submit(request);
    settle();
    return job;
  }

  void settle() {
    while (scheduler.runTurn() || (!preparationsHeld && !preparations.isEmpty())) {
      while (!preparationsHeld && !preparations.isEmpty()) {
        preparations.remove().run();
      }
    }
  }

  void holdPreparations(boolean held) {
    preparationsHeld = held;
    settle();
  }

  void pass(Duration time) {
    nanos += time.toNanos();
    settle();
  }

  /** The tasks that have not ended, such as {@code map0}, in order of launch. */
  List<String> live() {
    return live.values().stream().map(Launch::label).toList();
  }

  List<String> liveOn(int executor) {
    return live.values().stream()
        .filter(task -> task.executor() == executor)
        .map(Launch::label)
        .toList();
  }

  /** The latest launch with this label. */
  Launch task(String label) {
    for (int i = launches.size() - 1; i >= 0; i--) {
      if (launches.get(i).label().equals(label)) {
        return launches.get(i);
      }
    }
    throw new AssertionError(label + " was not launched; live: " + live());
  }

  <C extends ExecutorCommand> List<C> sent(Class<C> kind) {
    return batches.stream().flatMap(List::stream).filter(kind::isInstance).map(kind::cast).toList();
  }

  boolean wasKilled(Launch task) {
    return sent(ExecutorCommand.KillTask.class).stream()
        .anyMatch(kill -> kill.taskId() == task.id());
  }

  void end(Launch task, TaskOutcome outcome) {
    end(task, outcome, Duration.ofMinutes(1));
  }

  void end(Launch task, TaskOutcome outcome, Duration runTime) {
    live.remove(task.id());
    TaskMetrics metrics = new TaskMetrics();
    metrics.add(Metric.RUN_NANOS, runTime.toNanos());
    report(task.executor(), new ExecutorReport.TaskEnded(task.id(), outcome, metrics));
  }

  void report(int executor, ExecutorReport report) {
    scheduler.inbox().received(new ExecutorId(executor), List.of(report));
    settle();
  }

  void succeed(String... labels) {
    for (String label : labels) {
      succeed(task(label), "");
    }
  }

  /** The label and version are its result and its update; the version decides its checksum. */
  void succeed(Launch task, String version, BlockId... cached) {
    end(task, success(task, version, cached));
  }

  void succeedIn(Duration runTime, String label) {
    end(task(label), success(task(label), ""), runTime);
  }

  /** Lets tasks succeed until none is left. */
  void finish() {
    while (!live.isEmpty()) {
      succeed(live.values().iterator().next(), "");
    }
  }

  void fail(String label) {
    end(task(label), new TaskOutcome.Failed(true, "java.lang.Error: no\n\tat Mine", bytes("ex")));
  }

  /** The reader could not read the file that {@code writer} wrote. */
  void failFetch(Launch reader, ShuffleDefinition shuffle, Launch writer, boolean nodeUnreachable) {
    String description = "File " + writer.id() + " is unreadable.";
    end(
        reader,
        new TaskOutcome.FetchFailed(
            shuffle.shuffleId(), writer.partition(), writer.id(), nodeUnreachable, description));
  }

  void failFetch(String reader, ShuffleDefinition shuffle, String writer) {
    failFetch(task(reader), shuffle, task(writer), false);
  }

  boolean mayCommit(Launch task) {
    CompletableFuture<Boolean> answer = scheduler.inbox().mayCommit(task.id());
    settle();
    return now(answer);
  }

  static List<String> results(JobHandle job) {
    JobOutcome outcome = now(job.outcome());
    assertThat(outcome.failure()).isNull();
    return texts(outcome.results());
  }

  static List<String> updates(JobHandle job) {
    return texts(now(job.outcome()).accumulatorUpdates());
  }

  static JobOutcome.Failure failure(JobHandle job) {
    JobOutcome outcome = now(job.outcome());
    assertThat(outcome.failure()).isNotNull();
    assertThat(outcome.results()).isEmpty();
    return outcome.failure();
  }

  static <T> T now(CompletableFuture<T> future) {
    assertThat(future).isCompleted();
    return future.join();
  }

  static TaskOutcome success(Launch task, String version, BlockId... cached) {
    byte[] text = bytes(task.label() + version);
    return new TaskOutcome.Succeeded(
        text, new MapStatus(version.hashCode()), text, List.of(cached));
  }

  static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  static List<String> texts(Collection<byte[]> payloads) {
    return payloads.stream().map(bytes -> new String(bytes, StandardCharsets.UTF_8)).toList();
  }

  @Override
  public void send(ExecutorId executor, List<ExecutorCommand> commands) {
    batches.add(commands);
    for (ExecutorCommand command : commands) {
      if (command instanceof ExecutorCommand.AddStage add) {
        stageNames.put(add.stageId(), new String(add.code(), StandardCharsets.UTF_8));
      } else if (command instanceof ExecutorCommand.LaunchTask task) {
        Launch launch =
            new Launch(
                task.taskId(),
                stageNames.get(task.stageId()),
                task.partition(),
                task.attemptNumber(),
                executor.number());
        launches.add(launch);
        live.put(launch.id(), launch);
      }
    }
  }

  @Override
  public String applicationId() {
    return "manual";
  }

  @Override
  public int expectedSlots() {
    return expectedSlots;
  }

  @Override
  public void killExecutor(ExecutorId executor, String reason) {
    killed.add(executor.number());
  }

  @Override
  public void setDemand(ExecutorDemand latest) {
    demand = latest;
  }

  @Override
  public Optional<Elasticity> elasticity() {
    return Optional.ofNullable(elasticity);
  }

  @Override
  public Map<String, String> racksOf(Collection<String> hosts) {
    rackLookUps.addAll(hosts);
    return Map.copyOf(racks);
  }

  @Override
  public void close() {}
}
