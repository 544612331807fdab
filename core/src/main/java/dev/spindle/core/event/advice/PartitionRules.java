package dev.spindle.core.event.advice;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.common.Times;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import java.util.Optional;

/**
 * Stages that are cut into too few tasks to fill the slots, or into more than are worth starting.
 */
final class PartitionRules {
  private static final int TASKS_PER_SLOT = 3;
  private static final long LEAST_IDLE_MILLIS = 1000;
  private static final int MANY_TASKS = 1000;
  private static final int MANY_PER_SLOT = 20;
  private static final long TINY_TASK_NANOS = 10_000_000;
  private static final long GOOD_TASK_NANOS = 200_000_000;
  private static final long LEAST_OVERHEAD_MILLIS = 200;

  private PartitionRules() {}

  static Optional<Finding> tooFew(StageDetail detail, Run run) {
    StageStatus stage = detail.stage();
    if (!Run.ranWhole(stage) || 2L * stage.taskCount() > stage.slots()) {
      return Optional.empty();
    }
    long busySlots = stage.taskCount() + Math.round(slotsUsedBeside(stage, run));
    if (2 * busySlots > stage.slots()) {
      return Optional.empty();
    }
    // Its tasks' own time, since the stage may also have waited for executors.
    long longestMillis = detail.distribution(Metric.RUN_NANOS).max() / 1_000_000;
    Origin origin = Origin.ofPartitions(stage);
    String line = origin.line();
    String finding =
        "It ran %s for %s, while %s of the %s stood idle."
            .formatted(
                Words.count(stage.taskCount(), "task"),
                Times.format(longestMillis),
                stage.slots() - busySlots,
                Words.count(stage.slots(), "core"));
    String remedy = more(origin, (long) TASKS_PER_SLOT * stage.slots());
    String title = "Stage " + stage.stageId() + " has too few partitions";
    return Optional.of(
        new Finding(
            line,
            longestMillis * (stage.slots() - busySlots) / stage.slots(),
            LEAST_IDLE_MILLIS,
            new Advice(
                Advice.Kind.TOO_FEW_PARTITIONS,
                title,
                finding,
                remedy,
                stage.stageId(),
                line,
                null)));
  }

  static Optional<Finding> tooMany(StageDetail detail, Run run) {
    StageStatus stage = detail.stage();
    long runNanos = stage.tasks().get(Metric.RUN_NANOS);
    long meanNanos = runNanos / stage.tasks().succeeded();
    if (stage.tasks().succeeded() < Math.max(MANY_TASKS, MANY_PER_SLOT * stage.slots())
        || meanNanos >= TINY_TASK_NANOS) {
      return Optional.empty();
    }
    Origin origin = Origin.ofPartitions(stage);
    String line = origin.line();
    long enough =
        Math.max(
            (long) TASKS_PER_SLOT * stage.slots(), meanNanos * stage.taskCount() / GOOD_TASK_NANOS);
    String finding =
        "Its %s took %s each, so much of its %s went into starting and ending them."
            .formatted(
                Words.count(stage.tasks().succeeded(), "task"),
                Words.nanos(meanNanos),
                Times.format(run.duration(stage)));
    String remedy =
        origin.ofQuery()
            ? "In the query that ends in %s, lower any number of partitions that you gave to about %s, or call coalesce(%s) after the read."
                .formatted(line, enough, enough)
            : "Give %s about %s, or call coalesce after it."
                .formatted(line, Words.count(enough, "partition"));
    String title = "Stage " + stage.stageId() + " has too many partitions";
    return Optional.of(
        new Finding(
            line,
            Math.min(run.duration(stage), stage.tasks().busyMillis()),
            LEAST_OVERHEAD_MILLIS,
            new Advice(
                Advice.Kind.TOO_MANY_PARTITIONS,
                title,
                finding,
                remedy,
                stage.stageId(),
                line,
                null)));
  }

  private static String more(Origin origin, long partitions) {
    if (!origin.ofQuery()) {
      return "Give %s about %s, or call repartition after it."
          .formatted(origin.line(), Words.count(partitions, "partition"));
    }
    return "In the query that ends in %s, %s call repartition(%s) before the costly steps."
        .formatted(
            origin.line(),
            origin.isShuffle()
                ? "look for a window without partitionBy, a limit, or a small number given to coalesce or repartition. Otherwise"
                : "look for a small number given to coalesce or range. Otherwise lower spark.sql.files.maxPartitionBytes, or",
            partitions);
  }

  /** How many slots other stages used meanwhile, on average. */
  private static double slotsUsedBeside(StageStatus stage, Run run) {
    double slotMillis = 0;
    for (StageStatus other : run.stages) {
      long overlap =
          Math.min(run.endOf(stage), run.endOf(other))
              - Math.max(stage.startTime(), other.startTime());
      if (overlap > 0 && other.stageId() != stage.stageId()) {
        slotMillis += (double) other.tasks().busyMillis() * overlap / run.duration(other);
      }
    }
    return slotMillis / Math.max(1, run.duration(stage));
  }
}
