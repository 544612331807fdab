package org.apache.spark.scheduler;

import dev.spindle.api.listener.ScalaValues;
import dev.spindle.api.listener.StageFacts;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.storage.RDDInfo;
import scala.Option;
import scala.collection.immutable.Seq;

/** A stage attempt, as it was at the time of an event. */
public class StageInfo {
  private final StageFacts stage;

  /** For the engine. */
  public StageInfo(StageFacts stage) {
    this.stage = stage;
  }

  public int stageId() {
    return stage.stageId();
  }

  public int attemptNumber() {
    return stage.attempt();
  }

  public String name() {
    return stage.name();
  }

  public int numTasks() {
    return stage.taskCount();
  }

  /** Its result first. */
  public Seq<RDDInfo> rddInfos() {
    return stage.rddInfos();
  }

  public Seq<Object> parentIds() {
    return ScalaValues.seq(stage.parentIds());
  }

  /** Its steps and their lines, one to a line. */
  public String details() {
    return stage.details();
  }

  /** The sums over its tasks that succeeded. */
  public TaskMetrics taskMetrics() {
    return new TaskMetrics(stage.metrics());
  }

  public Option<Object> submissionTime() {
    return Option.apply(stage.startTime() == 0 ? null : stage.startTime());
  }

  public Option<Object> completionTime() {
    return Option.apply(stage.endTime() == 0 ? null : stage.endTime());
  }

  public Option<String> failureReason() {
    return Option.apply(stage.failure());
  }

  public String getStatusString() {
    if (stage.endTime() == 0) {
      return "running";
    }
    return stage.failure() == null ? "succeeded" : "failed";
  }
}
