package dev.spindle.core.event.advice;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.event.status.Distribution;
import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.State;
import dev.spindle.core.event.status.TaskStatus;
import java.util.Comparator;
import java.util.Optional;

/** A task that holds up its stage: skew if it had far more data than most, and else a straggler. */
final class ImbalanceRules {
  /** How many times the upper quartile is "far more". */
  private static final int FAR = 3;

  private static final long LEAST_BYTES = 2 << 20;
  private static final long LEAST_RECORDS = 100_000;
  private static final long LEAST_SKEW_MILLIS = 200;
  private static final long LEAST_STRAGGLING_MILLIS = 2000;

  /** An executor's first tasks load classes and run uncompiled, which is nobody's fault. */
  private static final long WARM_UP_MILLIS = 2000;

  /** Among fewer, such as a file's full split and its short last one, there is no "most". */
  private static final int LEAST_TASKS = 4;

  private static final String SPECULATION = "spark.speculation";

  private ImbalanceRules() {}

  static Optional<Finding> check(StageDetail detail, Run run) {
    return detail.tasks().stream()
        .filter(task -> task.state() == State.SUCCEEDED)
        .max(Comparator.comparingLong(task -> task.get(Metric.RUN_NANOS)))
        .flatMap(slowest -> check(slowest, detail, run));
  }

  private static Optional<Finding> check(TaskStatus slowest, StageDetail detail, Run run) {
    Distribution times = detail.distribution(Metric.RUN_NANOS);
    long extraMillis = (times.max() - times.median()) / 1_000_000;
    if (slowest.shuffleReadBytes() >= Math.max(LEAST_BYTES, FAR * detail.shuffleRead().p75())
        || hasFarMore(slowest, detail, Metric.SHUFFLE_READ_RECORDS, LEAST_RECORDS)) {
      return Optional.of(shuffleSkew(slowest, detail, extraMillis));
    }
    if (detail.stage().tasks().succeeded() < LEAST_TASKS) {
      return Optional.empty();
    }
    if (hasFarMore(slowest, detail, Metric.INPUT_BYTES, LEAST_BYTES)) {
      return Optional.of(inputSkew(slowest, detail, extraMillis));
    }
    return times.max() >= FAR * times.p75()
        ? straggler(slowest, detail, extraMillis, run)
        : Optional.empty();
  }

  private static boolean hasFarMore(TaskStatus task, StageDetail detail, Metric metric, long least) {
    return task.get(metric) >= Math.max(least, FAR * detail.distribution(metric).p75());
  }

  private static Finding shuffleSkew(TaskStatus task, StageDetail detail, long extraMillis) {
    String line = Run.shuffleLine(detail.stage());
    Optional<TaskNote> hot =
        task.notes().stream().filter(note -> note.kind() == TaskNote.Kind.HOT_KEY).findFirst();
    String finding =
        "Partition %s fetched %s (%s) and took %s. The median partition fetched %s and took %s."
            .formatted(
                task.partition(),
                Words.count(task.get(Metric.SHUFFLE_READ_RECORDS), "record"),
                Sizes.format(task.shuffleReadBytes()),
                Words.nanos(task.get(Metric.RUN_NANOS)),
                Words.count(detail.distribution(Metric.SHUFFLE_READ_RECORDS).median(), "record"),
                Words.nanos(detail.distribution(Metric.RUN_NANOS).median()));
    String key =
        hot.map(note -> " About %s%% of that partition has the key '%s'.".formatted(note.amount(), note.subject())).orElse("");
    String remedy =
        hot.isPresent()
            ? "Before %s, filter that key out if it only stands for a missing value, or spread it by adding a random number to it. To sum up a group, use reduceByKey or aggregateByKey; to join with a small side, broadcast that side."
            : "No one key stands out, so give %s more partitions, or a partitioner or a key that spreads the records evenly.";
    return skew(detail.stage(), finding + key, remedy.formatted(line), line, extraMillis);
  }

  private static Finding inputSkew(TaskStatus task, StageDetail detail, long extraMillis) {
    String line = Run.partitioningLine(detail.stage());
    String finding =
        "Partition %s read %s and took %s. The median partition read %s and took %s."
            .formatted(
                task.partition(),
                Sizes.format(task.get(Metric.INPUT_BYTES)),
                Words.nanos(task.get(Metric.RUN_NANOS)),
                Sizes.format(detail.distribution(Metric.INPUT_BYTES).median()),
                Words.nanos(detail.distribution(Metric.RUN_NANOS).median()));
    String remedy =
        "Ask %s for more partitions. A file that cannot be split, such as one compressed with gzip, stays whole: store it in parts, or call repartition after reading it."
            .formatted(line);
    return skew(detail.stage(), finding, remedy, line, extraMillis);
  }

  private static Finding skew(StageStatus stage, String finding, String remedy, String line, long millis) {
    String title = "Stage " + stage.stageId() + " is skewed";
    return new Finding(
        line, millis, LEAST_SKEW_MILLIS, new Advice(Advice.Kind.SKEW, title, finding, remedy, stage.stageId(), line, null));
  }

  private static Optional<Finding> straggler(TaskStatus task, StageDetail detail, long extraMillis, Run run) {
    StageStatus stage = detail.stage();
    Optional<ExecutorStatus> executor =
        run.executors.stream().filter(each -> each.id() == task.executor()).findFirst();
    long firstWork = Math.max(executor.map(ExecutorStatus::addTime).orElse(0L), run.stages.get(0).startTime());
    long excused = task.startTime() - firstWork < WARM_UP_MILLIS ? WARM_UP_MILLIS : 0;
    // What the stage would have taken without it. Time that others needed anyway is not lost.
    long othersMillis = (stage.tasks().busyMillis() - extraMillis) / Math.max(1, stage.slots());
    long lost = Math.min(extraMillis - excused, run.duration(stage) - othersMillis);
    if (lost <= 0) {
      return Optional.empty();
    }
    String finding =
        "Partition %s took %s on executor %s%s, where the median took %s, though it read no more than the others from files or shuffles."
            .formatted(
                task.partition(),
                Words.nanos(task.get(Metric.RUN_NANOS)),
                task.executor(),
                executor.map(found -> " (" + found.host() + ")").orElse(""),
                Words.nanos(detail.distribution(Metric.RUN_NANOS).median()));
    boolean speculates = run.setting(SPECULATION).map(Boolean::parseBoolean).orElse(false);
    String remedy =
        "If the same partition is slow in every run, look for costly records or a slow call in the steps up to "
            + stage.name()
            + (speculates
                ? "."
                : ". If it varies, a node is slow: set " + SPECULATION + " to true, so that such a task is also tried elsewhere.");
    String title = "Stage " + stage.stageId() + " waited for a straggler";
    return Optional.of(
        new Finding(
            stage.name(),
            lost,
            LEAST_STRAGGLING_MILLIS,
            new Advice(Advice.Kind.STRAGGLERS, title, finding, remedy, stage.stageId(), stage.name(), speculates ? null : SPECULATION)));
  }
}
