package dev.spindle.yarn.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.SchedulerInbox;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.event.EventListener;
import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.scheduler.ExclusionSettings;
import dev.spindle.core.scheduler.JobHandle;
import dev.spindle.core.scheduler.JobOutcome;
import dev.spindle.core.scheduler.JobRequest;
import dev.spindle.core.scheduler.Scheduler;
import dev.spindle.core.scheduler.ShuffleDefinition;
import dev.spindle.core.scheduler.allocation.AllocationSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.BlockManagerMaster;
import dev.spindle.yarn.backend.SimulatedStage.Cached;
import dev.spindle.yarn.backend.SimulatedStage.Data;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The real scheduler and the real allocator, given random jobs and settings on a cluster where
 * things go wrong, all from one seed.
 */
final class Simulation {
  private record Happening(long time, long order, Runnable action) {}

  private record Submitted(SimulatedStage stage, JobHandle handle) {}

  private static final int MOST_HAPPENINGS = 200_000;
  private static final long LONGEST_TURN = Duration.ofMillis(100).toNanos();

  final SplittableRandom random;
  final int partitions;
  final BlockManagerMaster blocks = new BlockManagerMaster();
  final Weather weather;
  final SimulatedYarn yarn;
  final SimulatedCluster cluster;
  final Map<String, Long> committing = new HashMap<>();
  final Map<String, Data> committed = new HashMap<>();
  long now;

  private final Map<String, Integer> coverage;
  private final long meanTaskNanos;
  private final Settings settings;
  private final Scheduler scheduler;
  private final StatusStore status = new StatusStore();
  private final PriorityQueue<Happening> future =
      new PriorityQueue<>(
          Comparator.comparingLong(Happening::time).thenComparingLong(Happening::order));
  private final List<Object> payloads = new ArrayList<>();

  private final List<ShuffleDefinition> shuffles = new ArrayList<>();
  private final List<Cached> cachedRdds = new ArrayList<>();
  private final List<Submitted> jobs = new ArrayList<>();
  private final Set<Integer> cancelled = new HashSet<>();
  private final Set<Integer> runningStages = new HashSet<>();
  private final Set<String> startedStages = new HashSet<>();
  private final Set<List<Integer>> runningTasks = new HashSet<>();
  private final List<String> violations = new ArrayList<>();
  private long order;

  /** Counts in {@code coverage} the rare things that happened. */
  Simulation(long seed, Map<String, Integer> coverage) {
    this.random = new SplittableRandom(seed);
    this.coverage = coverage;
    this.partitions = random.nextInt(1, 8);
    this.meanTaskNanos = pick(List.of(200_000L, 5_000_000L, 400_000_000L));
    EventBus events = new EventBus();
    events.addListener(status);
    events.addListener(new EventChecks());
    this.weather =
        pick(
            List.of(
                Weather.CALM, Weather.EXECUTORS_DIE, Weather.STORM, Weather.STORM, Weather.STORM));
    this.settings = randomSettings();
    this.yarn = new SimulatedYarn(this);
    this.cluster = new SimulatedCluster(this, settings);
    this.scheduler =
        new Scheduler(
            settings, blocks, events, () -> Instant.EPOCH, () -> now, work -> at(soon(), work));
    scheduler.attach(cluster);
  }

  void run() {
    long span = 20 * (meanTaskNanos + 1_000_000);
    yarn.beginWithoutTheContext();
    cluster.start();
    for (int i = random.nextInt(1, 6); i > 0; i--) {
      addShuffle();
    }
    for (int i = random.nextInt(1, 6); i > 0; i--) {
      at(random.nextLong(span), this::submitJob);
    }
    for (int i = random.nextInt(12); i > 0; i--) {
      at(random.nextLong(2 * span), this::causeTrouble);
    }
    if (weather == Weather.STORM) {
      // A last job meets what the trouble left, and loses cached blocks as it starts.
      at(2 * span, this::submitJob);
      at(2 * span + 1, () -> cluster.executors.values().forEach(SimulatedExecutor::evictOneBlock));
    }
    runUntilQuiet();
    checkTheEnd();
    cluster.close();
    runUntilQuiet();
    yarn.checkAllIsFree();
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

  /** Whether something that goes wrong this often in a storm does so now. */
  boolean strikes(int percent) {
    return weather == Weather.STORM && random.nextInt(100) < percent;
  }

  long taskNanos() {
    return random.nextLong((random.nextInt(10) == 0 ? 10 : 1) * meanTaskNanos);
  }

  void check(boolean holds, String violation) {
    if (!holds) {
      violations.add(violation);
    }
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
        .filter(cluster.executors::containsKey)
        .map(holder -> cluster.executors.get(holder).cache.get(block))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private Settings randomSettings() {
    // The faults are finite, so with limits this high no job runs out of tries.
    Map<String, String> values =
        new HashMap<>(
            Map.of("spark.task.maxFailures", "50", "spark.stage.maxConsecutiveAttempts", "50"));
    values.put("spark.scheduler.mode", pick(List.of("FIFO", "FAIR")));
    values.put("spark.locality.wait.process", pick(List.of("0", "100ms")));
    values.put("spark.speculation", String.valueOf(random.nextBoolean()));
    values.put("spark.speculation.quantile", "0.4");
    values.put("spark.speculation.multiplier", "1.5");
    values.put("spark.speculation.minTaskRuntime", "0");
    values.put("spark.speculation.interval", Math.max(20, meanTaskNanos / 2_000_000) + "ms");
    if (weather != Weather.EXECUTORS_DIE) {
      values.put("spark.dynamicAllocation.enabled", String.valueOf(random.nextBoolean()));
      values.put("spark.dynamicAllocation.minExecutors", String.valueOf(random.nextInt(2)));
      values.put("spark.dynamicAllocation.maxExecutors", String.valueOf(random.nextInt(1, 6)));
      values.put("spark.dynamicAllocation.schedulerBacklogTimeout", pick(List.of("0", "1s")));
      values.put("spark.dynamicAllocation.executorIdleTimeout", pick(List.of("5ms", "1s")));
    }
    if (weather == Weather.STORM) {
      values.put("spark.dynamicAllocation.cachedExecutorIdleTimeout", "2s");
      values.put("spark.dynamicAllocation.shuffleTracking.timeout", "2s");
      values.put("spark.excludeOnFailure.timeout", "5min");
      values.put("spark.excludeOnFailure.enabled", String.valueOf(random.nextInt(3) == 0));
      values.put(
          "spark.excludeOnFailure.killExcludedExecutors", String.valueOf(random.nextBoolean()));
      values.put(
          "spark.excludeOnFailure.application.maxFailedExecutorsPerNode", pick(List.of("1", "2")));
    }
    return new Settings(values);
  }

  private void runUntilQuiet() {
    scheduler.runTurn();
    while (!future.isEmpty() || scheduler.nextDueNanos() != Long.MAX_VALUE) {
      long due = scheduler.nextDueNanos();
      if (future.isEmpty() || due <= future.element().time()) {
        now = Math.max(now, due);
        order++;
        scheduler.runTurn();
      } else {
        Happening next = future.remove();
        now = Math.max(now, next.time());
        next.action().run();
      }
      // A turn that is put off sees several events at once.
      if (future.isEmpty()
          || future.element().time() > now + LONGEST_TURN
          || random.nextInt(4) > 0) {
        while (scheduler.runTurn()) {
          order++;
        }
      }
      yarn.keepPolling();
      checkInvariants();
    }
  }

  private void checkInvariants() {
    yarn.checkInvariants();
    for (ExecutorStatus executor : status.executors()) {
      if (executor.tasks().running() < 0 || executor.tasks().running() > executor.slots()) {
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
      JobOutcome outcome = job.handle().outcome().getNow(null);
      assertThat(outcome).as("the outcome of %s", job.stage().name).isNotNull();
      outcome.accumulatorUpdates().forEach(update -> updates.add(unpack(update, String.class)));
      if (outcome.failure() != null
          && settings.get(ExclusionSettings.ENABLED)
          && outcome.failure().message().contains("excluded from every executor")) {
        count("unschedulable job");
        continue;
      }
      if (outcome.failure() != null && outcome.failure().message().contains("maxNumFailures")) {
        count("too many failed executors");
        continue;
      }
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
    assertThat(status.activeJobIds()).isEmpty();
    assertThat(status.activeStageIds()).isEmpty();
    if (!yarn.gaveUp) { // After that, the driver hears no more of its executors' ends.
      checkTheExecutors();
    }
  }

  private void checkTheExecutors() {
    assertThat(cluster.executors.values()).allMatch(SimulatedExecutor::isClean);
    yarn.checkSettled(cluster.executors.keySet());
    if (weather == Weather.STORM && settings.get(AllocationSettings.ENABLED)) {
      assertThat(cluster.executors).hasSize(settings.get(AllocationSettings.MIN_EXECUTORS));
    }
    assertThat(status.executors()).allMatch(executor -> executor.tasks().running() == 0);
  }

  private void addShuffle() {
    String name = "map" + shuffles.size();
    SimulatedStage stage =
        new SimulatedStage(
            this, name, false, random.nextBoolean(), some(shuffles), some(cachedRdds));
    shuffles.add(new ShuffleDefinition(shuffles.size(), partitions, stage));
    if (random.nextInt(3) == 0) {
      cachedRdds.add(new Cached(cachedRdds.size(), strikes(50), some(shuffles)));
    }
  }

  private void submitJob() {
    String name = "job" + jobs.size();
    SimulatedStage stage =
        new SimulatedStage(this, name, true, false, some(shuffles), some(cachedRdds));
    JobRequest request =
        new JobRequest(
            stage,
            IntStream.range(0, partitions).toArray(),
            Map.of(JobRequest.POOL, pick(List.of("a", "b"))));
    jobs.add(new Submitted(stage, scheduler.submit(request)));
  }

  private void causeTrouble() {
    if (weather == Weather.STORM && !jobs.isEmpty() && random.nextInt(8) == 0) {
      JobHandle job = pick(jobs).handle();
      cancelled.add(job.jobId());
      job.cancel("");
    } else {
      cluster.causeTrouble();
    }
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private <T> List<T> some(List<T> choices) {
    return choices.stream().filter(choice -> random.nextBoolean()).toList();
  }

  private final class EventChecks implements EventListener {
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
      if (event instanceof Event.StageStarted started && weather != Weather.STORM) {
        check(startedStages.add(started.name()), started.name() + " ran again");
      } else if (event instanceof Event.TaskStarted started
          && !runningTasks.add(keyOf(started.task()))) {
        count("speculation");
      } else if (event instanceof Event.TaskEnded ended) {
        runningTasks.remove(keyOf(ended.task()));
      }
    }

    private List<Integer> keyOf(Event.TaskInfo task) {
      return List.of(task.stageId(), task.stageAttempt(), task.partition());
    }
  }
}
