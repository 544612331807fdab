package dev.spindle.ui;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventListener;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The events of a small application: a job that succeeded, one that failed and one that runs. */
public final class Story {
  /** 2027-01-02T00:00:00Z */
  public static final long START = 1_798_848_000_000L;

  private Story() {}

  public static Event.ApplicationStarted started(
      String id, long time, Map<String, String> settings) {
    return new Event.ApplicationStarted(
        time, id, "a \"quoted\\\"\nname", "owner", "0", settings, Map.of(), Map.of());
  }

  public static void tell(Event.ApplicationStarted started, EventListener listener) {
    listener.onEvent(started);
    for (int number = 1; number <= 2; number++) {
      listener.onEvent(
          new Event.ExecutorAdded(
              START, new ExecutorInfo(new ExecutorId(number), new NodeId("node", 8041), 2)));
    }
    listener.onEvent(new Event.ExecutorRemoved(START + 1, new ExecutorId(2), "preempted"));

    startJob(0, 4, listener);
    for (int partition = 0; partition < 4; partition++) {
      runTask(0, partition, null, listener);
    }
    endJob(0, null, listener);
    startJob(1, 1, listener);
    runTask(1, 0, "java.lang.ArithmeticException: / by zero", listener);
    endJob(1, "A task failed.", listener);
    startJob(2, 1, listener);
    listener.onEvent(new Event.TaskStarted(START, task(2, 0)));
  }

  private static void startJob(int id, int tasks, EventListener listener) {
    listener.onEvent(
        new Event.JobStarted(
            START, id, "count at A.java:" + id, Map.of("spark.jobGroup.id", "nightly")));
    listener.onEvent(new Event.StagePlanned(id, id, "map at A.java:" + id, tasks, List.of(), true));
    listener.onEvent(new Event.StageStarted(START, id, 0, "map at A.java:" + id, tasks));
  }

  private static void endJob(int id, String failure, EventListener listener) {
    listener.onEvent(new Event.StageEnded(START + 500, id, 0, ending(failure), failure));
    listener.onEvent(new Event.JobEnded(START + 500, id, ending(failure), failure));
  }

  /** Partition n takes 100 (n + 1) ms. */
  private static void runTask(int stage, int partition, String failure, EventListener listener) {
    long millis = 100L * (partition + 1);
    TaskMetrics metrics = new TaskMetrics();
    metrics.add(Metric.RUN_NANOS, TimeUnit.MILLISECONDS.toNanos(millis));
    metrics.add(Metric.SHUFFLE_LOCAL_BYTES, 10);
    metrics.add(Metric.SHUFFLE_REMOTE_BYTES, 1);
    listener.onEvent(new Event.TaskStarted(START, task(stage, partition)));
    listener.onEvent(
        new Event.TaskEnded(
            START + millis, START, task(stage, partition), ending(failure), metrics, failure));
  }

  private static Event.TaskInfo task(int stage, int partition) {
    return new Event.TaskInfo(
        10L * stage + partition, stage, 0, partition, 0, false, new ExecutorId(1));
  }

  private static Event.Ending ending(String failure) {
    return failure == null ? Event.Ending.SUCCEEDED : Event.Ending.FAILED;
  }
}
