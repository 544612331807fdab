package dev.spindle.api.listener;

import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.Tally;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.StatusStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stages of the jobs that one listener has seen start and not yet end. It keeps its own totals,
 * because the store may have forgotten a stage by the time a slow listener gets to it.
 */
final class OpenStages {
  private final StatusStore store;
  private final Map<Integer, Entry> byId = new HashMap<>();

  private static final class Entry {
    final Event.StagePlanned plan;
    final Map<String, String> properties;
    final Set<Integer> jobIds = new HashSet<>();
    Event.@Nullable StageStarted started;
    Tally tasks = new Tally();

    Entry(Event.StagePlanned plan, Map<String, String> properties) {
      this.plan = plan;
      this.properties = properties;
    }
  }

  OpenStages(StatusStore store) {
    this.store = store;
  }

  StageFacts plan(Event.StagePlanned plan, Map<String, String> properties) {
    byId.computeIfAbsent(plan.stageId(), id -> new Entry(plan, properties))
        .jobIds
        .add(plan.jobId());
    return facts(
        new Event.StageStarted(0, plan.stageId(), 0, plan.name(), plan.taskCount()),
        0,
        null,
        new TaskMetrics());
  }

  StageFacts start(Event.StageStarted started) {
    Entry entry = byId.get(started.stageId());
    if (entry != null) {
      entry.started = started;
      entry.tasks = new Tally();
    }
    return facts(started, 0, null, new TaskMetrics());
  }

  /** Empty for tasks that have outlasted their attempt. */
  Optional<Tally> tally(int stageId, int attempt) {
    Entry entry = byId.get(stageId);
    return entry != null && entry.started != null && entry.started.attempt() == attempt
        ? Optional.of(entry.tasks)
        : Optional.empty();
  }

  Optional<StageFacts> end(Event.StageEnded ended) {
    String failure =
        ended.ending() == Event.Ending.SUCCEEDED
            ? null
            : Objects.requireNonNullElse(ended.failure(), "It was stopped.");
    Entry entry = byId.get(ended.stageId());
    if (entry != null && entry.started != null) {
      return Optional.of(facts(entry.started, ended.time(), failure, entry.tasks.metrics().copy()));
    }
    // It began before the listener was added.
    return store
        .stageDetail(ended.stageId(), ended.attempt())
        .map(
            detail ->
                facts(startOf(detail.stage()), ended.time(), failure, metricsOf(detail.stage())));
  }

  void jobEnded(int jobId) {
    byId.values().removeIf(entry -> entry.jobIds.remove(jobId) && entry.jobIds.isEmpty());
  }

  Map<String, String> properties(int stageId) {
    Entry entry = byId.get(stageId);
    return entry == null ? Map.of() : entry.properties;
  }

  boolean isResult(int stageId) {
    Entry entry = byId.get(stageId);
    return entry == null || entry.plan.isResult();
  }

  private StageFacts facts(
      Event.StageStarted started, long endTime, @Nullable String failure, TaskMetrics metrics) {
    Entry entry = byId.get(started.stageId());
    Optional<StageStatus> known = store.stage(started.stageId());
    return new StageFacts(
        started.stageId(),
        started.attempt(),
        started.name(),
        started.taskCount(),
        entry != null ? entry.plan.rdds() : known.map(StageStatus::rdds).orElse(List.of()),
        known.map(StageStatus::parentIds).orElse(List.of()),
        started.time(),
        endTime,
        failure,
        metrics);
  }

  private static Event.StageStarted startOf(StageStatus stage) {
    return new Event.StageStarted(
        stage.startTime(), stage.stageId(), stage.attempt(), stage.name(), stage.taskCount());
  }

  private static TaskMetrics metricsOf(StageStatus stage) {
    TaskMetrics metrics = new TaskMetrics();
    stage.tasks().metrics().forEach(metrics::add);
    return metrics;
  }
}
