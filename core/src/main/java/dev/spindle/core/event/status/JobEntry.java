package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.Tally;
import dev.spindle.core.settings.SettingType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job, as the store keeps it. */
final class JobEntry {
  final Event.JobStarted started;
  final List<StageEntry.Progress> stages = new ArrayList<>();
  Event.@Nullable JobEnded ended;

  JobEntry(Event.JobStarted started) {
    this.started = started;
  }

  @Nullable String group() {
    return started.properties().get("spark.jobGroup.id");
  }

  List<String> tags() {
    String tags = started.properties().get("spark.job.tags");
    return tags == null ? List.of() : SettingType.LIST.parser().apply(tags);
  }

  @Nullable Long queryId() {
    String id = started.properties().get(Event.QueryStarted.ID_PROPERTY);
    try {
      return id == null ? null : Long.valueOf(id);
    } catch (NumberFormatException e) {
      return null; // A program may set any local property.
    }
  }

  JobStatus status() {
    List<Integer> stageIds = new ArrayList<>(stages.size());
    Tally tally = new Tally();
    int running = 0;
    long taskCount = 0;
    long remaining = 0;
    for (StageEntry.Progress stage : stages) {
      stageIds.add(stage.stageId);
      tally.add(stage.ended);
      running += stage.running;
      taskCount += stage.taskCount;
      remaining += Math.max(0, stage.remaining);
    }
    return new JobStatus(
        started.jobId(),
        started.name(),
        started.properties().get("spark.job.description"),
        group(),
        tags(),
        queryId(),
        ended == null ? State.RUNNING : State.of(ended.ending()),
        started.time(),
        ended == null ? 0 : ended.time(),
        ended == null ? null : ended.failure(),
        List.copyOf(stageIds),
        taskCount,
        Math.max(0, taskCount - remaining),
        TaskTotals.of(running, tally));
  }
}
