package dev.spindle.api.listener;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventListener;
import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.StatusStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.SparkException;
import org.apache.spark.Success$;
import org.apache.spark.TaskEndReason;
import org.apache.spark.TaskKilled;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.JobResult;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.SparkListenerUnpersistRDD;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.scheduler.cluster.ExecutorInfo;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Turns events into the calls of one of the program's listeners. Equal if their listeners are one.
 */
public final class ListenerAdapter implements EventListener {
  private final SparkListenerInterface listener;
  private final StatusStore store;
  private final boolean isLocal;
  private final OpenStages stages;
  private final Map<ExecutorId, String> hosts = new HashMap<>();

  /** A job is told of with its stages, which are planned in the events that follow its start. */
  private Event.@Nullable JobStarted startingJob;

  private final List<StageInfo> plannedStages = new ArrayList<>();

  public ListenerAdapter(SparkListenerInterface listener, StatusStore store, boolean isLocal) {
    this.listener = listener;
    this.store = store;
    this.isLocal = isLocal;
    this.stages = new OpenStages(store);
  }

  @Override
  public void onEvent(Event event) {
    if (event instanceof Event.TaskStarted started) {
      Event.TaskInfo task = started.task();
      listener.onTaskStart(
          new SparkListenerTaskStart(
              task.stageId(), task.stageAttempt(), infoOf(task, started.time(), null)));
    } else if (event instanceof Event.TaskEnded ended) {
      taskEnded(ended);
    } else if (event instanceof Event.TasksFolded tasks) {
      stages.tally(tasks.stageId(), tasks.stageAttempt()).ifPresent(tally -> tally.add(tasks));
    } else if (event instanceof Event.JobStarted started) {
      startingJob = started;
    } else if (event instanceof Event.StagePlanned planned) {
      stagePlanned(planned);
    } else if (event instanceof Event.StageStarted started) {
      listener.onStageSubmitted(
          new SparkListenerStageSubmitted(
              new StageInfo(stages.start(started)),
              toProperties(stages.properties(started.stageId()))));
    } else if (event instanceof Event.StageEnded ended) {
      stages
          .end(ended)
          .ifPresent(
              stage ->
                  listener.onStageCompleted(new SparkListenerStageCompleted(new StageInfo(stage))));
    } else if (event instanceof Event.JobEnded ended) {
      jobEnded(ended);
    } else {
      onApplicationEvent(event);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ListenerAdapter that && listener.equals(that.listener);
  }

  @Override
  public int hashCode() {
    return listener.hashCode();
  }

  @Override
  public String toString() {
    return listener.getClass().getName();
  }

  private void onApplicationEvent(Event event) {
    if (event instanceof Event.ApplicationStarted started) {
      listener.onApplicationStart(
          new SparkListenerApplicationStart(
              started.name(),
              Option.apply(started.applicationId()),
              started.time(),
              started.user(),
              Option.empty(),
              Option.apply(
                  started.logLinks().isEmpty() ? null : ScalaValues.map(started.logLinks())),
              Option.empty()));
    } else if (event instanceof Event.ApplicationEnded ended) {
      listener.onApplicationEnd(new SparkListenerApplicationEnd(ended.time(), Option.empty()));
    } else if (event instanceof Event.ExecutorAdded added) {
      var executor = added.executor();
      hosts.put(executor.id(), executor.node().host());
      ExecutorInfo info =
          new ExecutorInfo(
              executor.node().host(), executor.slots(), ScalaValues.map(executor.logLinks()));
      listener.onExecutorAdded(
          new SparkListenerExecutorAdded(added.time(), nameOf(executor.id()), info));
    } else if (event instanceof Event.ExecutorRemoved removed) {
      hosts.remove(removed.executor());
      listener.onExecutorRemoved(
          new SparkListenerExecutorRemoved(
              removed.time(), nameOf(removed.executor()), removed.reason()));
    } else if (event instanceof Event.RddUnpersisted rdd) {
      listener.onUnpersistRDD(new SparkListenerUnpersistRDD(rdd.rddId()));
    }
  }

  private void stagePlanned(Event.StagePlanned planned) {
    Event.JobStarted job = startingJob;
    StageFacts stage = stages.plan(planned, job == null ? Map.of() : job.properties());
    if (job != null) {
      plannedStages.add(new StageInfo(stage));
      if (planned.isResult()) {
        announceJob(job);
      }
    }
  }

  private void announceJob(Event.JobStarted job) {
    var event =
        new SparkListenerJobStart(
            job.jobId(),
            job.time(),
            ScalaValues.seq(plannedStages),
            toProperties(job.properties()));
    startingJob = null;
    plannedStages.clear();
    listener.onJobStart(event);
  }

  private void jobEnded(Event.JobEnded ended) {
    stages.jobEnded(ended.jobId());
    if (startingJob != null) {
      announceJob(startingJob); // It had no partitions, and so no stage.
    }
    JobResult result =
        ended.ending() == Event.Ending.SUCCEEDED
            ? JobSucceeded$.MODULE$
            : new JobFailed(new SparkException(String.valueOf(ended.failure())));
    listener.onJobEnd(new SparkListenerJobEnd(ended.jobId(), ended.time(), result));
  }

  private void taskEnded(Event.TaskEnded ended) {
    Event.TaskInfo task = ended.task();
    stages.tally(task.stageId(), task.stageAttempt()).ifPresent(tally -> tally.add(ended));
    listener.onTaskEnd(
        new SparkListenerTaskEnd(
            task.stageId(),
            task.stageAttempt(),
            stages.isResult(task.stageId()) ? "ResultTask" : "ShuffleMapTask",
            reasonOf(ended),
            infoOf(task, ended.startTime(), ended),
            new TaskMetrics(ended.metrics().copy())));
  }

  private static TaskEndReason reasonOf(Event.TaskEnded ended) {
    String failure = Objects.requireNonNullElse(ended.failure(), "");
    return switch (ended.ending()) {
      case SUCCEEDED -> Success$.MODULE$;
      case STOPPED -> new TaskKilled(failure);
      case FAILED -> {
        // The engine's own failures start with a sentence, and a program's with a class.
        String headline = failure.lines().findFirst().orElse("");
        String[] parts = headline.split(": ", 2);
        yield parts[0].contains(" ")
            ? new ExceptionFailure(SparkException.class.getName(), headline, failure)
            : new ExceptionFailure(parts[0], parts.length == 1 ? "" : parts[1], failure);
      }
    };
  }

  private TaskInfo infoOf(Event.TaskInfo task, long launchTime, Event.@Nullable TaskEnded end) {
    String host = hosts.computeIfAbsent(task.executor(), this::hostInStore);
    return new TaskInfo(task, nameOf(task.executor()), host, launchTime, end);
  }

  private String hostInStore(ExecutorId id) {
    return store.executors().stream()
        .filter(executor -> executor.id() == id.number())
        .map(ExecutorStatus::host)
        .findFirst()
        .orElse("");
  }

  private String nameOf(ExecutorId executor) {
    return isLocal ? "driver" : Integer.toString(executor.number());
  }

  private static Properties toProperties(Map<String, String> values) {
    Properties properties = new Properties();
    values.forEach(properties::setProperty);
    return properties;
  }
}
