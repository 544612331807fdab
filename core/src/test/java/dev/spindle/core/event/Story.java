package dev.spindle.core.event;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskMetrics;
import java.util.List;
import java.util.Map;

/** Tells a listener of a made-up application, on a clock of its own. */
public final class Story {
  private final EventListener listener;
  public long now = 1000;
  private long nextTaskId;

  public Story(EventListener listener) {
    this.listener = listener;
  }

  public Story post(Event event) {
    listener.onEvent(event);
    return this;
  }

  public Story executor(int number, int slots) {
    return post(
        new Event.ExecutorAdded(
            now, new ExecutorInfo(new ExecutorId(number), new NodeId("host", 1), slots)));
  }

  /** Starts a job of one stage, both with this id. */
  public Story begin(int id, int tasks, Event.RddInfo... rdds) {
    return post(new Event.JobStarted(now, id, "count at App.java:9", Map.of()))
        .post(new Event.StagePlanned(id, id, "count at App.java:9", tasks, List.of(rdds), true))
        .post(new Event.StageStarted(now, id, 0, "count at App.java:9", tasks));
  }

  public Story end(int id) {
    return post(new Event.StageEnded(now, id, 0, Event.Ending.SUCCEEDED, null))
        .post(new Event.JobEnded(now, id, Event.Ending.SUCCEEDED, null));
  }

  public Event.TaskInfo start(int stageId, int partition) {
    Event.TaskInfo task =
        new Event.TaskInfo(nextTaskId++, stageId, 0, partition, 0, false, new ExecutorId(1));
    post(new Event.TaskStarted(now, task));
    return task;
  }

  /** Leaves the clock alone, so that tasks may overlap. */
  public void succeed(int stageId, int partition, long millis, long inputBytes) {
    TaskMetrics metrics = new TaskMetrics();
    metrics.add(Metric.RUN_NANOS, millis * 1_000_000);
    metrics.add(Metric.INPUT_BYTES, inputBytes);
    metrics.add(Metric.PEAK_MEMORY_BYTES, partition);
    post(
        new Event.TaskEnded(
            now + millis, now, start(stageId, partition), Event.Ending.SUCCEEDED, metrics, null));
  }

  public void fail(int stageId, String description) {
    post(
        new Event.TaskEnded(
            now, now, start(stageId, 0), Event.Ending.FAILED, new TaskMetrics(), description));
  }

  public static Event.RddInfo rdd(int id, int partitions, String level, Integer... parents) {
    return new Event.RddInfo(
        id, "map", "App.java:" + id, null, partitions, level, List.of(parents), List.of(), false);
  }
}
