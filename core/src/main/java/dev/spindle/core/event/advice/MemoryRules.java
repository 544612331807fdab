package dev.spindle.core.event.advice;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.TaskTotals;
import java.util.Optional;

/** Too little memory, which shows as spills or as pauses, and too much. */
final class MemoryRules {
  private static final long LEAST_SPILLED_BYTES = 1 << 20;
  private static final int PAUSED_PERCENT = 25;

  /** With most of the heap free, pauses mostly come from copying what is cached, which passes. */
  private static final int PAUSED_PERCENT_WITH_ROOM = 50;

  private static final long LEAST_PAUSED_MILLIS = 1000;

  /** A little under 2 GiB, since a JVM reports less than it was given. */
  private static final long LARGE_HEAP_BYTES = 1750L << 20;

  /** New objects are not counted, so only this little use leaves half the heap safely spare. */
  private static final int UNUSED_BELOW_PERCENT = 15;

  /** Under about 8 GiB a roomy heap is ordinary, and only an all but empty one is worth a word. */
  private static final long HUGE_HEAP_BYTES = 7000L << 20;

  private static final int EMPTY_BELOW_PERCENT = 2;

  private static final long LEAST_OBSERVED_MILLIS = 1000;

  private MemoryRules() {}

  static Optional<Finding> spill(StageDetail detail, Run run) {
    StageStatus stage = detail.stage();
    long spilled = stage.tasks().get(Metric.SPILLED_BYTES);
    if (spilled < LEAST_SPILLED_BYTES) {
      return Optional.empty();
    }
    long most = detail.distribution(Metric.SPILLED_BYTES).max();
    long held = stage.tasks().get(Metric.PEAK_MEMORY_BYTES);
    String finding =
        "Its tasks wrote %s to disk for lack of memory, up to %s in one task, which could hold at most %s."
            .formatted(Sizes.format(spilled), Sizes.format(most), Sizes.format(held));
    long fetched = stage.tasks().shuffleReadBytes();
    Origin origin =
        fetched > 0
            ? Origin.ofFetched(fetched, Metric.SHUFFLE_WRITTEN_BYTES, stage, run)
            : Origin.ofPartitions(stage);
    String line = origin.line();
    // Records take about twice as much in a table as in a file.
    long factor = 2 + 2 * most / Math.max(LEAST_SPILLED_BYTES, held);
    String remedy =
        lessPerTask(origin, factor, detail, run) + ", or raise " + run.memorySetting() + ".";
    String title = "Stage " + stage.stageId() + " spilled " + Sizes.format(spilled);
    return Optional.of(
        new Finding(
            line,
            run.duration(stage),
            0,
            new Advice(
                Advice.Kind.SPILL,
                title,
                finding,
                remedy,
                stage.stageId(),
                line,
                run.memorySetting())));
  }

  private static String lessPerTask(Origin origin, long factor, StageDetail detail, Run run) {
    if (SkewRule.check(detail, run).isPresent()) {
      return "One partition of %s is far larger than the others. Spread its data"
          .formatted(origin.line());
    }
    if (origin.ofQuery()) {
      return "For the query that ends in %s, %s"
          .formatted(
              origin.line(),
              origin.isShuffle()
                  ? "raise spark.sql.shuffle.partitions and see that each window has a partitionBy"
                  : "lower spark.sql.files.maxPartitionBytes");
    }
    int tasks = detail.stage().taskCount();
    return "Give %s about %s in place of %s"
        .formatted(origin.line(), Words.count(factor * tasks, "partition"), tasks);
  }

  static Optional<Finding> collection(StageDetail detail, Run run) {
    StageStatus stage = detail.stage();
    TaskTotals tasks = stage.tasks();
    long runMillis = Math.max(1, tasks.get(Metric.RUN_NANOS) / 1_000_000);
    long percent = Math.min(100, 100 * tasks.get(Metric.GC_MILLIS) / runMillis);
    boolean hasRoom = 3 * tasks.get(Metric.PEAK_HEAP_BYTES) < tasks.get(Metric.HEAP_LIMIT_BYTES);
    if (percent < (hasRoom ? PAUSED_PERCENT_WITH_ROOM : PAUSED_PERCENT)) {
      return Optional.empty();
    }
    String finding =
        "Its tasks stood still for %s%% of their time while the JVM collected garbage. Up to %s of a heap of %s outlived a collection."
            .formatted(
                percent,
                Sizes.format(tasks.get(Metric.PEAK_HEAP_BYTES)),
                Sizes.format(tasks.get(Metric.HEAP_LIMIT_BYTES)));
    String remedy = "Raise " + run.memorySetting() + fewerObjects(stage);
    String title =
        "Stage " + stage.stageId() + " lost " + percent + "% of its time to garbage collection";
    return Optional.of(
        new Finding(
            stage.name(),
            run.duration(stage) * percent / 100,
            LEAST_PAUSED_MILLIS,
            new Advice(
                Advice.Kind.GC_PRESSURE,
                title,
                finding,
                remedy,
                stage.stageId(),
                stage.name(),
                run.memorySetting())));
  }

  private static String fewerObjects(StageStatus stage) {
    if (!stage.rdds().isEmpty() && stage.rdds().stream().allMatch(Event.RddInfo::ofQuery)) {
      return ", or select fewer rows and columns early in the query that ends in %s."
          .formatted(stage.name());
    }
    return ", or keep fewer objects alive in the steps up to %s.".formatted(stage.name())
        + stage.rdds().stream()
            .filter(MemoryRules::isCachedAsObjects)
            .findFirst()
            .map(
                rdd ->
                    " Caching the RDD of %s as MEMORY_ONLY_SER would hide its records from the collector."
                        .formatted(Words.line(rdd)))
            .orElse("");
  }

  /** Only the end of an application shows that it never needed the memory. */
  static Optional<Finding> unused(Run run) {
    TaskTotals tasks = run.application.tasks();
    String setting = run.memorySetting();
    Optional<String> asked = run.setting(setting);
    long heap = tasks.get(Metric.HEAP_LIMIT_BYTES);
    int slots = run.executors.stream().mapToInt(ExecutorStatus::slots).max().orElse(1);
    long cached =
        run.executors.stream().mapToLong(ExecutorStatus::cachedMemoryBytes).max().orElse(0);
    long used =
        Math.max(
            tasks.get(Metric.PEAK_HEAP_BYTES),
            cached + slots * tasks.get(Metric.PEAK_MEMORY_BYTES));
    boolean wasMeasured = tasks.get(Metric.CPU_NANOS) > 0;
    boolean wentWell =
        run.application.endTime() > 0
            && tasks.failed() == 0
            && tasks.get(Metric.SPILLED_BYTES) == 0;
    if (asked.isEmpty()
        || !wasMeasured
        || !wentWell
        || heap < LARGE_HEAP_BYTES
        || 100 * used
            >= (heap < HUGE_HEAP_BYTES ? EMPTY_BELOW_PERCENT : UNUSED_BELOW_PERCENT) * heap) {
      return Optional.empty();
    }
    String finding =
        "%s is %s, but no JVM kept more than %s of its heap of %s in use."
            .formatted(setting, asked.get(), Sizes.format(used), Sizes.format(heap));
    long halfGibibytes = Math.max(1, Math.round(heap / 2.0 / (1 << 30)));
    String remedy =
        "Lower %s to %sg, and again if this advice comes back. Smaller containers start sooner, and more of them fit the queue."
            .formatted(setting, halfGibibytes);
    return Optional.of(
        new Finding(
            setting,
            run.millis,
            LEAST_OBSERVED_MILLIS,
            new Advice(
                Advice.Kind.UNUSED_MEMORY,
                "Most of the memory was never used",
                finding,
                remedy,
                null,
                null,
                setting)));
  }

  private static boolean isCachedAsObjects(Event.RddInfo rdd) {
    String level = rdd.storageLevel();
    return !rdd.ofQuery() && level != null && level.startsWith("MEMORY") && !level.contains("_SER");
  }
}
