package dev.spindle.api;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventListener;
import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.StatusStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;

/**
 * Retells a real application with times that do not depend on the machine: stages follow each
 * other, and tasks fill the slots in the order of their partitions. Sizes and counts stay real.
 */
final class SteadyClock implements EventListener {
  private final StatusStore retold = new StatusStore();
  private final Map<Integer, Event.StageStarted> stages = new HashMap<>();
  private final Map<Integer, List<Event.TaskEnded>> tasksByStage = new HashMap<>();
  private final ToLongFunction<Event.TaskEnded> taskMillis;
  private final boolean keepsPauses;
  private long now = 1;

  /** The context of {@code real} must have all of its executors, and no running job. */
  SteadyClock(StatusStore real, ToLongFunction<Event.TaskEnded> taskMillis, boolean keepsPauses) {
    this.taskMillis = taskMillis;
    this.keepsPauses = keepsPauses;
    retold.onEvent(real.application().started());
    for (ExecutorStatus executor : real.executors()) {
      NodeId node = new NodeId(executor.host(), executor.port());
      retold.onEvent(
          new Event.ExecutorAdded(
              now, new ExecutorInfo(new ExecutorId(executor.id()), node, executor.slots())));
    }
  }

  StatusStore retold() {
    return retold;
  }

  @Override
  public boolean runsInline() {
    return true;
  }

  @Override
  public void onEvent(Event event) {
    if (event instanceof Event.StageStarted stage) {
      stages.put(stage.stageId(), stage);
      tasksByStage.put(stage.stageId(), new ArrayList<>());
    } else if (event instanceof Event.TaskEnded task) {
      tasksByStage.get(task.task().stageId()).add(task);
    } else if (event instanceof Event.StageEnded end) {
      retell(stages.get(end.stageId()), end);
    } else if (!(event instanceof Event.TaskStarted)) {
      retold.onEvent(event);
    }
  }

  private void retell(Event.StageStarted stage, Event.StageEnded end) {
    retold.onEvent(
        new Event.StageStarted(
            now, stage.stageId(), stage.attempt(), stage.name(), stage.taskCount()));
    PriorityQueue<Long> freeAt =
        new PriorityQueue<>(Collections.nCopies(retold.application().slots(), now));
    List<Event.TaskEnded> tasks = tasksByStage.get(stage.stageId());
    tasks.sort(Comparator.comparingInt(task -> task.task().partition()));
    for (Event.TaskEnded task : tasks) {
      long start = freeAt.remove();
      long millis = taskMillis.applyAsLong(task);
      freeAt.add(start + millis);
      retold.onEvent(new Event.TaskStarted(start, task.task()));
      retold.onEvent(
          new Event.TaskEnded(
              start + millis,
              start,
              task.task(),
              task.ending(),
              timed(task.metrics(), millis),
              task.failure()));
    }
    now = Collections.max(freeAt);
    retold.onEvent(
        new Event.StageEnded(now, end.stageId(), end.attempt(), end.ending(), end.failure()));
  }

  private TaskMetrics timed(TaskMetrics real, long millis) {
    TaskMetrics metrics = real.copy();
    real.notes().forEach(metrics::note);
    metrics.add(Metric.RUN_NANOS, millis * 1_000_000 - real.get(Metric.RUN_NANOS));
    if (!keepsPauses) {
      metrics.add(Metric.GC_MILLIS, -real.get(Metric.GC_MILLIS));
    }
    return metrics;
  }
}
