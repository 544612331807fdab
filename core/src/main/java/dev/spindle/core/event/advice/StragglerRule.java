package dev.spindle.core.event.advice;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.event.status.Distribution;
import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.State;
import dev.spindle.core.event.status.TaskStatus;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** A task that held up its stage, or still does, and is not known to have more data than most. */
final class StragglerRule {
  private static final long LEAST_MILLIS = 2000;

  /** An executor's first tasks load classes and run uncompiled, which is nobody's fault. */
  private static final long WARM_UP_MILLIS = 2000;

  private static final String SPECULATION = "spark.speculation";

  private StragglerRule() {}

  static Optional<Finding> check(StageDetail detail, Run run) {
    StageStatus stage = detail.stage();
    // Short tasks end first, so those that have ended are typical only once they are the most.
    boolean mostHaveEnded =
        stage.state() == State.RUNNING && 2 * stage.tasks().succeeded() > stage.taskCount();
    Stream<TaskStatus> running =
        detail.tasks().stream().filter(task -> mostHaveEnded && task.state() == State.RUNNING);
    return Stream.concat(SkewRule.slowest(detail).stream(), running)
        .max(Comparator.comparingLong(task -> nanos(task, run)))
        .flatMap(task -> check(task, detail, run));
  }

  private static Optional<Finding> check(TaskStatus task, StageDetail detail, Run run) {
    StageStatus stage = detail.stage();
    Distribution times = detail.distribution(Metric.RUN_NANOS);
    if (stage.tasks().succeeded() + stage.tasks().running() < SkewRule.LEAST_TASKS
        || nanos(task, run) < SkewRule.FAR * times.p75()) {
      return Optional.empty();
    }
    boolean ended = task.state() != State.RUNNING;
    Optional<ExecutorStatus> executor =
        run.executors.stream().filter(each -> each.id() == task.executor()).findFirst();
    long firstWork =
        Math.max(executor.map(ExecutorStatus::addTime).orElse(0L), run.stages.get(0).startTime());
    long excused = task.startTime() - firstWork < WARM_UP_MILLIS ? WARM_UP_MILLIS : 0;
    long extraMillis = (nanos(task, run) - times.median()) / 1_000_000;
    // What the stage would have taken without it. Time that others needed anyway is not lost.
    long othersMillis =
        (stage.tasks().busyMillis() - (ended ? extraMillis : 0)) / Math.max(1, stage.slots());
    long lost = Math.min(extraMillis - excused, run.duration(stage) - othersMillis);
    if (lost <= 0) {
      return Optional.empty();
    }
    boolean isLocal = run.application.started().isLocal();
    String place =
        isLocal
            ? "the driver"
            : "executor "
                + task.executor()
                + executor.map(found -> " (" + found.host() + ")").orElse("");
    String finding =
        "Partition %s %s %s on %s, where the median took %s%s."
            .formatted(
                task.partition(),
                ended ? "took" : "has run for",
                Words.nanos(nanos(task, run)),
                place,
                Words.nanos(times.median()),
                ended ? ", though it read no more than the others from files or shuffles" : "");
    boolean maySpeculate =
        !isLocal && !run.setting(SPECULATION).map(Boolean::parseBoolean).orElse(false);
    String remedy =
        (ended ? "" : "A thread dump from the web UI's Executors page shows what it is doing. ")
            + "If the same partition is slow in every run, look for "
            + (ended ? "" : "a hot key, ")
            + "costly records or a slow call in the steps up to "
            + stage.name()
            + (maySpeculate
                ? ". If it varies, a node is slow: set "
                    + SPECULATION
                    + " to true, so that such a task is also tried elsewhere."
                : ".");
    String title =
        "Stage " + stage.stageId() + (ended ? " waited" : " is waiting") + " for a straggler";
    return Optional.of(
        new Finding(
            stage.name(),
            lost,
            LEAST_MILLIS,
            new Advice(
                Advice.Kind.STRAGGLERS,
                title,
                finding,
                remedy,
                stage.stageId(),
                stage.name(),
                maySpeculate ? SPECULATION : null)));
  }

  private static long nanos(TaskStatus task, Run run) {
    return task.state() == State.RUNNING
        ? (run.now - task.startTime()) * 1_000_000
        : task.get(Metric.RUN_NANOS);
  }
}
