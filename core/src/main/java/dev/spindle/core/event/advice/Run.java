package dev.spindle.core.event.advice;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.ApplicationStatus;
import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.State;
import dev.spindle.core.event.status.StatusStore;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An application as the rules see it. */
final class Run {

  final StatusStore store;
  final ApplicationStatus application;

  /** The attempts that have started, in that order. */
  final List<StageStatus> stages;

  final List<ExecutorStatus> executors;

  /** The sum of the stages' durations. */
  final long millis;

  final long now;

  Run(StatusStore store, long now) {
    this.store = store;
    this.now = now;
    this.stages =
        store.stages().stream()
            .filter(stage -> stage.state() != State.PENDING && stage.state() != State.SKIPPED)
            .sorted(Comparator.comparingLong(StageStatus::startTime))
            .toList();
    this.executors = store.executors();
    this.application = store.application();
    this.millis = stages.stream().mapToLong(this::duration).sum();
  }

  long endOf(StageStatus stage) {
    return stage.state() == State.RUNNING ? now : stage.endTime();
  }

  long duration(StageStatus stage) {
    return stage.millis(now);
  }

  boolean isATenth(long someMillis) {
    return 10 * someMillis >= millis;
  }

  /** Those whose line, over all its stages, has a tenth of the time. */
  List<StageDetail> stagesThatMatter() {
    Map<String, Long> millisByName = new HashMap<>();
    stages.forEach(stage -> millisByName.merge(stage.name(), duration(stage), Long::sum));
    return stages.stream()
        .filter(
            stage ->
                stage.tasks().succeeded() > 0
                    && isATenth(millisByName.getOrDefault(stage.name(), 0L)))
        .flatMap(stage -> store.stageDetail(stage.stageId(), stage.attempt()).stream())
        .toList();
  }

  Optional<String> setting(String key) {
    return Optional.ofNullable(application.started().settings().get(key));
  }

  /** The setting that sizes the heap that tasks run in. */
  String memorySetting() {
    return application.started().isLocal() ? "spark.driver.memory" : "spark.executor.memory";
  }

  /** Whether it computed every partition, unlike a stage of {@code take} or a second attempt. */
  static boolean ranWhole(StageStatus stage) {
    List<Event.RddInfo> rdds = stage.rdds();
    return stage.state() == State.SUCCEEDED
        && !rdds.isEmpty()
        && stage.taskCount() == rdds.get(rdds.size() - 1).partitionCount();
  }

  static Map<Integer, Event.RddInfo> rddsById(StageStatus stage) {
    Map<Integer, Event.RddInfo> byId = new HashMap<>();
    stage.rdds().forEach(rdd -> byId.put(rdd.id(), rdd));
    return byId;
  }
}
