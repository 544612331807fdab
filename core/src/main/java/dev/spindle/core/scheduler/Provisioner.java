package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.scheduler.allocation.AllocationSettings;
import dev.spindle.core.scheduler.allocation.ExecutorTarget;
import dev.spindle.core.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells the cluster manager which executors the application wants. It looks at the whole load, so
 * it does that a few times a second and not for every task.
 */
final class Provisioner {
  static final Duration PERIOD = Duration.ofMillis(100);

  private final Settings settings;
  private final EventLoop loop;
  private final ExecutorPool executors;
  private final StageRunner runner;
  private final HealthTracker health;
  private final UnservedNodes unserved;
  private final IdleExecutors idle;
  private final boolean dynamic;
  private @Nullable ExecutorTarget target;
  private Set<NodeId> unservedNodes = Set.of();

  /** How many executors it takes to serve those nodes again, however few the tasks need. */
  private int neededToServe;

  private int expectedSlots;
  private long nextReview;

  Provisioner(
      Settings settings,
      EventLoop loop,
      ExecutorPool executors,
      StageRunner runner,
      HealthTracker health,
      UnservedNodes unserved,
      IdleExecutors idle) {
    this.settings = settings;
    this.loop = loop;
    this.executors = executors;
    this.runner = runner;
    this.health = health;
    this.unserved = unserved;
    this.idle = idle;
    this.dynamic = settings.get(AllocationSettings.ENABLED);
  }

  void attach(SchedulerBackend backend) {
    expectedSlots = backend.expectedSlots();
    if (dynamic) {
      target =
          backend.elasticity().map(elastic -> new ExecutorTarget(settings, elastic)).orElse(null);
    }
  }

  /** Whether the cluster manager still owes the application an executor. */
  private boolean awaitsExecutors() {
    return target == null
        ? executors.stayingSlots() < expectedSlots
        : executors.stayingCount() < wanted(target);
  }

  /** To be called in every turn, before tasks are placed. */
  void reviewUnservedNodes() {
    noteUnservedNodes();
    if (!awaitsExecutors()) {
      unserved.stopAwaitingReplacements();
      noteUnservedNodes();
    }
  }

  /** The number is set once for a loss, so that executors that land elsewhere do not raise it. */
  private void noteUnservedNodes() {
    Set<NodeId> latest = unserved.wantingExecutors();
    if (latest.isEmpty()) {
      neededToServe = 0;
    } else if (!unservedNodes.containsAll(latest)) {
      neededToServe =
          Math.min(
              executors.stayingCount() + latest.size(),
              settings.get(AllocationSettings.MAX_EXECUTORS));
    }
    unservedNodes = latest;
  }

  /** For news that the cluster manager needs before it places a replacement. */
  void hurry() {
    nextReview = 0;
  }

  /** To be called in every turn, once tasks are placed. */
  void review() {
    long now = loop.now();
    if (now < nextReview) {
      loop.wakeBy(nextReview);
      return;
    }
    nextReview = now + PERIOD.toNanos();
    List<StageAttempt> attempts = runner.attempts();
    List<TaskSetManager> open =
        attempts.stream()
            .filter(StageAttempt::isCurrent)
            .map(attempt -> attempt.tasks)
            .filter(Objects::nonNull)
            .toList();
    boolean stuck = false;
    for (TaskSetManager taskSet : open) {
      stuck |= health.checkStuck(taskSet);
    }
    if (target != null) {
      target
          .update(Duration.ofNanos(now), loadOf(attempts, stuck))
          .ifPresent(change -> loop.wakeBy(EventLoop.nanos(change)));
      idle.releaseDownTo(wanted(target), !attempts.isEmpty());
    }
    Map<String, Integer> pendingByHost = new HashMap<>();
    if (awaitsExecutors()) {
      open.forEach(taskSet -> taskSet.addPendingByHostTo(pendingByHost));
    }
    executors.demand(
        new ExecutorDemand(
            target == null ? OptionalInt.empty() : OptionalInt.of(wanted(target)),
            unservedNodes,
            Map.copyOf(pendingByHost),
            health.excludedHosts()));
  }

  private int wanted(ExecutorTarget forTasks) {
    return Math.max(forTasks.wanted(), neededToServe);
  }

  private ExecutorTarget.Load loadOf(List<StageAttempt> attempts, boolean stuck) {
    long pending = 0;
    long running = 0;
    for (StageAttempt attempt : attempts) {
      TaskSetManager taskSet = attempt.tasks;
      if (taskSet == null) {
        pending += attempt.partitionCount;
      } else {
        pending += attempt.isCurrent() ? taskSet.pendingCount() + taskSet.toCopy.size() : 0;
        running += taskSet.liveCount();
      }
    }
    List<ExecutorState> staying = executors.staying();
    int unusable = (int) staying.stream().filter(executor -> !executor.takesTasks()).count();
    return new ExecutorTarget.Load(pending, running, staying.size(), unusable, stuck);
  }
}
