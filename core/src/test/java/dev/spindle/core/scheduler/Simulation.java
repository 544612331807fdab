package dev.spindle.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.cluster.SchedulerInbox;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.event.EventListener;
import dev.spindle.core.event.StatusStore;
import dev.spindle.core.scheduler.SimulatedStage.Cached;
import dev.spindle.core.scheduler.SimulatedStage.Data;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.BlockManagerMaster;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Random jobs on a cluster that loses executors, nodes, files and blocks, all from one seed. */
final class Simulation implements SchedulerBackend {
  private record Happening(long time, long order, Runnable action) {}

  private record Submitted(SimulatedStage stage, JobHandle handle) {}

  private static final int MOST_HAPPENINGS = 200_000;

  final SplittableRandom random;
  final int partitions;
  final BlockManagerMaster blocks = new BlockManagerMaster();
  final Map<NodeId, Map<Long, Data>> files = new HashMap<>();
  final Map<String, Long> committing = new HashMap<>();
  final Map<String, Data> committed = new HashMap<>();
  long now;

  private final Map<String, Integer> coverage;
  private final long meanTaskNanos;
  private final Scheduler scheduler;
  private final StatusStore status = new StatusStore();
  private final PriorityQueue<Happening> future =
      new PriorityQueue<>(
          Comparator.comparingLong(Happening::time).thenComparingLong(Happening::order));
  private final List<Object> payloads = new ArrayList<>();
  private final Map<ExecutorId, SimulatedExecutor> executors = new LinkedHashMap<>();
  private final List<ShuffleDefinition> shuffles = new ArrayList<>();
  private final List<Cached> cachedRdds = new ArrayList<>();
  private final List<Submitted> jobs = new ArrayList<>();
  private final Set<Integer> cancelled = new HashSet<>();
  private final Set<Integer> runningStages = new HashSet<>();
  private final List<String> violations = new ArrayList<>();
  private long order;
  private int nextNumber = 1;

  /** Counts in {@code coverage} the rare things that happened. */
  Simulation(long seed, Map<String, Integer> coverage) {
    this.random = new SplittableRandom(seed);
    this.coverage = coverage;
    this.partitions = random.nextInt(1, 8);
    this.meanTaskNanos = pick(List.of(200_000L, 5_000_000L, 400_000_000L));
    EventBus events = new EventBus();
    events.addListener(status);
    events.addListener(new OneAttemptAtATime());
    // The faults are finite, so with limits this high every job must succeed.
    Settings settings =
        new Settings(
            Map.of("spark.task.maxFailures", "50", "spark.stage.maxConsecutiveAttempts", "50"));
    this.scheduler =
        new Scheduler(
            settings, blocks, events, () -> Instant.EPOCH, () -> now, work -> at(soon(), work));
    scheduler.attach(this);
  }

  void run() {
    long span = 20 * (meanTaskNanos + 1_000_000);
    for (int i = random.nextInt(1, 4); i > 0; i--) {
      at(soon(), () -> addExecutor(newNode()));
    }
    for (int i = random.nextInt(1, 6); i > 0; i--) {
      addShuffle();
    }
    for (int i = random.nextInt(1, 6); i > 0; i--) {
      at(random.nextLong(span), this::submitJob);
    }
    for (int i = random.nextInt(12); i > 0; i--) {
      at(random.nextLong(2 * span), this::causeTrouble);
    }
    do {
      runUntilQuiet();
      now += ActiveJobs.GRACE.toNanos();
    } while (scheduler.runTurn());
    checkTheEnd();
  }

  SchedulerInbox inbox() {
    return scheduler.inbox();
  }

  void at(long time, Runnable action) {
    future.add(new Happening(time, order++, action));
  }

  long soon() {
    return now + random.nextLong(random.nextInt(20) == 0 ? 4 * meanTaskNanos : 500_000);
  }

  long taskNanos() {
    return random.nextLong((random.nextInt(10) == 0 ? 10 : 1) * meanTaskNanos);
  }

  void count(String rarity) {
    coverage.merge(rarity, 1, Integer::sum);
  }

  byte[] pack(Object payload) {
    payloads.add(payload);
    return ByteBuffer.allocate(Integer.BYTES).putInt(payloads.size() - 1).array();
  }

  <T> T unpack(byte[] bytes, Class<T> type) {
    return type.cast(payloads.get(ByteBuffer.wrap(bytes).getInt()));
  }

  @Nullable Data fetchBlock(BlockId block) {
    return blocks.locations(block).stream()
        .filter(executors::containsKey)
        .map(holder -> executors.get(holder).cache.get(block))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private void runUntilQuiet() {
    while (!future.isEmpty()) {
      Happening next = future.remove();
      now = Math.max(now, next.time());
      next.action().run();
      // A turn that is put off sees several events at once.
      if (future.isEmpty() || random.nextInt(4) > 0) {
        scheduler.runTurn();
      }
      checkInvariants();
    }
  }

  private void checkInvariants() {
    for (StatusStore.ExecutorStatus executor : status.executors()) {
      if (executor.runningTasks() < 0 || executor.runningTasks() > executor.info().slots()) {
        violations.add("slots are miscounted: " + executor);
      }
    }
    if (order > MOST_HAPPENINGS) {
      violations.add("the run does not end");
    }
    if (!violations.isEmpty()) {
      throw new AssertionError(violations);
    }
  }

  private void checkTheEnd() {
    List<String> updates = new ArrayList<>();
    List<String> expectedUpdates = new ArrayList<>();
    for (Submitted job : jobs) {
      JobOutcome outcome = ManualCluster.now(job.handle().outcome());
      outcome.accumulatorUpdates().forEach(update -> updates.add(unpack(update, String.class)));
      if (outcome.failure() != null) {
        assertThat(outcome.failure().cancelled()).as(outcome.failure().message()).isTrue();
        assertThat(cancelled).contains(job.handle().jobId());
        continue;
      }
      Data all = new Data(new TreeSet<>());
      for (int partition = 0; partition < partitions; partition++) {
        Data result = unpack(outcome.results().get(partition), Data.class);
        String label = job.stage().name + "/" + partition;
        assertThat(committed.get(label)).as("what was committed").isEqualTo(result);
        all.origins().addAll(result.origins());
        expectedUpdates.add(label);
        for (ShuffleDefinition input : job.stage().direct) {
          expectedUpdates.add(input.mapStage().name() + "/" + partition);
        }
      }
      assertThat(all.isMixed()).as("%s mixes versions: %s", job.stage().name, all).isFalse();
    }
    assertThat(updates).doesNotHaveDuplicates().containsAll(expectedUpdates);
    assertThat(executors.values()).allMatch(SimulatedExecutor::isClean);
    assertThat(status.executors()).allMatch(executor -> executor.runningTasks() == 0);
    assertThat(status.activeJobIds()).isEmpty();
    assertThat(status.activeStageIds()).isEmpty();
  }

  private void addShuffle() {
    String name = "map" + shuffles.size();
    SimulatedStage stage =
        new SimulatedStage(
            this, name, false, random.nextBoolean(), some(shuffles), some(cachedRdds));
    shuffles.add(new ShuffleDefinition(shuffles.size(), partitions, stage));
    if (random.nextInt(3) == 0) {
      cachedRdds.add(new Cached(cachedRdds.size(), some(shuffles)));
    }
  }

  private void submitJob() {
    String name = "job" + jobs.size();
    SimulatedStage stage =
        new SimulatedStage(this, name, true, false, some(shuffles), some(cachedRdds));
    JobRequest request = new JobRequest(stage, IntStream.range(0, partitions).toArray(), Map.of());
    jobs.add(new Submitted(stage, scheduler.submit(request)));
  }

  private void causeTrouble() {
    if (executors.isEmpty()) {
      return;
    }
    SimulatedExecutor victim = pick(List.copyOf(executors.values()));
    NodeId node = victim.info.node();
    switch (random.nextInt(8)) {
      case 0 -> {
        kill(victim, false);
        at(soon(), () -> addExecutor(files.containsKey(node) ? node : newNode()));
      }
      case 1, 2 -> {
        files.remove(node);
        List.copyOf(executors.values()).stream()
            .filter(executor -> executor.info.node().equals(node))
            .forEach(executor -> kill(executor, random.nextBoolean()));
        at(soon(), () -> addExecutor(newNode()));
      }
      case 3, 4 -> files.get(node).keySet().removeIf(taskId -> random.nextInt(4) == 0);
      case 5 -> victim.evictOneBlock();
      case 6 -> addExecutor(node);
      default -> {
        if (!jobs.isEmpty()) {
          JobHandle job = pick(jobs).handle();
          cancelled.add(job.jobId());
          job.cancel("");
        }
      }
    }
  }

  private void kill(SimulatedExecutor executor, boolean reportsFilesLost) {
    ExecutorId id = executor.info.id();
    executor.die();
    executors.remove(id);
    ExecutorLoss loss = new ExecutorLoss("", random.nextBoolean(), reportsFilesLost);
    at(
        soon(),
        () -> {
          inbox().executorDisconnected(id);
          at(soon(), () -> inbox().executorLost(id, loss));
        });
  }

  private NodeId newNode() {
    NodeId node = new NodeId("host" + random.nextInt(3), nextNumber++);
    files.put(node, new LinkedHashMap<>());
    return node;
  }

  private void addExecutor(NodeId node) {
    ExecutorInfo info = new ExecutorInfo(new ExecutorId(nextNumber++), node, random.nextInt(1, 4));
    executors.put(info.id(), new SimulatedExecutor(this, info));
    inbox().executorAdded(info);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private <T> List<T> some(List<T> choices) {
    return choices.stream().filter(choice -> random.nextBoolean()).toList();
  }

  @Override
  public void send(ExecutorId executor, List<ExecutorCommand> commands) {
    if (executors.containsKey(executor)) {
      executors.get(executor).deliver(commands);
    }
  }

  @Override
  public String applicationId() {
    return "simulation";
  }

  @Override
  public int expectedSlots() {
    return 1;
  }

  @Override
  public void killExecutor(ExecutorId executor, String reason) {
    violations.add("the scheduler killed " + executor);
  }

  @Override
  public void close() {}

  private final class OneAttemptAtATime implements EventListener {
    @Override
    public boolean runsInline() {
      return true;
    }

    @Override
    public void onEvent(Event event) {
      if ((event instanceof Event.StageStarted started && !runningStages.add(started.stageId()))
          || (event instanceof Event.StageEnded ended && !runningStages.remove(ended.stageId()))) {
        violations.add("attempts of a stage overlap at " + event);
      }
    }
  }
}
