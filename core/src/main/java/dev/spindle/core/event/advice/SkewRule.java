package dev.spindle.core.event.advice;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.State;
import dev.spindle.core.event.status.TaskStatus;
import java.util.Comparator;
import java.util.Optional;

/** A stage's slowest task had far more data than most. */
final class SkewRule {
  /** How many times the upper quartile is "far more". */
  static final int FAR = 3;

  /** Among fewer, such as a file's full split and its short last one, there is no "most". */
  static final int LEAST_TASKS = 4;

  private static final long LEAST_BYTES = 2 << 20;
  private static final long LEAST_RECORDS = 100_000;
  private static final long LEAST_MILLIS = 200;

  private final StageDetail detail;
  private final TaskStatus slowest;
  private final Run run;

  private SkewRule(StageDetail detail, TaskStatus slowest, Run run) {
    this.detail = detail;
    this.slowest = slowest;
    this.run = run;
  }

  static Optional<Finding> check(StageDetail detail, Run run) {
    return slowest(detail).flatMap(task -> new SkewRule(detail, task, run).check());
  }

  /** Of the tasks that succeeded. */
  static Optional<TaskStatus> slowest(StageDetail detail) {
    return detail.tasks().stream()
        .filter(task -> task.state() == State.SUCCEEDED)
        .max(Comparator.comparingLong(task -> task.get(Metric.RUN_NANOS)));
  }

  private Optional<Finding> check() {
    StageStatus stage = detail.stage();
    if (slowest.shuffleReadBytes() >= Math.max(LEAST_BYTES, FAR * detail.shuffleRead().p75())) {
      return Optional.of(
          ofShuffle(
              Origin.ofFetched(
                  slowest.shuffleReadBytes(), Metric.SHUFFLE_WRITTEN_BYTES, stage, run)));
    }
    if (hasFarMore(Metric.SHUFFLE_READ_RECORDS, LEAST_RECORDS)) {
      return Optional.of(
          ofShuffle(
              Origin.ofFetched(
                  slowest.get(Metric.SHUFFLE_READ_RECORDS),
                  Metric.SHUFFLE_WRITTEN_RECORDS,
                  stage,
                  run)));
    }
    return stage.tasks().succeeded() >= LEAST_TASKS && hasFarMore(Metric.INPUT_BYTES, LEAST_BYTES)
        ? Optional.of(ofInput(Origin.ofPartitions(stage)))
        : Optional.empty();
  }

  private boolean hasFarMore(Metric metric, long least) {
    return slowest.get(metric) >= Math.max(least, FAR * detail.distribution(metric).p75());
  }

  private Finding ofShuffle(Origin origin) {
    String bytes = Sizes.format(slowest.shuffleReadBytes());
    if (origin.ofQuery()) {
      // Its records are batches of rows and its keys are bucket numbers, which would only mislead.
      return finding(
          origin,
          compare("fetched", bytes, Sizes.format(detail.shuffleRead().median())),
          "In the query that ends in %s, many rows probably share one key of a join, a grouping or a window. Count the rows by that key. Filter the commonest out if it only stands for a missing value, or spread it by adding a random column to the key. To join with a small side, raise spark.sql.autoBroadcastJoinThreshold.");
    }
    String sizes =
        compare(
            "fetched",
            Words.count(slowest.get(Metric.SHUFFLE_READ_RECORDS), "record") + " (" + bytes + ")",
            Words.count(detail.distribution(Metric.SHUFFLE_READ_RECORDS).median(), "record"));
    Optional<TaskNote> hot =
        slowest.notes().stream().filter(note -> note.kind() == TaskNote.Kind.HOT_KEY).findFirst();
    if (hot.isEmpty()) {
      return finding(
          origin,
          sizes,
          "No one key stands out, so give %s more partitions, or a partitioner or a key that spreads the records evenly.");
    }
    return finding(
        origin,
        sizes
            + " About %s%% of that partition has the key '%s'."
                .formatted(hot.get().amount(), hot.get().subject()),
        "Before %s, filter that key out if it only stands for a missing value, or spread it by adding a random number to it. To sum up a group, use reduceByKey or aggregateByKey; to join with a small side, broadcast that side.");
  }

  private Finding ofInput(Origin origin) {
    return finding(
        origin,
        compare(
            "read",
            Sizes.format(slowest.get(Metric.INPUT_BYTES)),
            Sizes.format(detail.distribution(Metric.INPUT_BYTES).median())),
        (origin.ofQuery()
                ? "Lower spark.sql.files.maxPartitionBytes for the query that ends in %s."
                : "Ask %s for more partitions.")
            + " A file that cannot be split, such as one compressed with gzip, stays whole: store it in parts, or call repartition after reading it.");
  }

  private String compare(String verb, String most, String median) {
    return "Partition %s %s %s and took %s. The median partition %s %s and took %s."
        .formatted(
            slowest.partition(),
            verb,
            most,
            Words.nanos(slowest.get(Metric.RUN_NANOS)),
            verb,
            median,
            Words.nanos(medianNanos()));
  }

  /** The remedy has a place for the origin's line. */
  private Finding finding(Origin origin, String measured, String remedy) {
    int stageId = detail.stage().stageId();
    return new Finding(
        origin.line(),
        (slowest.get(Metric.RUN_NANOS) - medianNanos()) / 1_000_000,
        LEAST_MILLIS,
        new Advice(
            Advice.Kind.SKEW,
            "Stage " + stageId + " is skewed",
            measured,
            remedy.formatted(origin.line()),
            stageId,
            origin.line(),
            null));
  }

  private long medianNanos() {
    return detail.distribution(Metric.RUN_NANOS).median();
  }
}
