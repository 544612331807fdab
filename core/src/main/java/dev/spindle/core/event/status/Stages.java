package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The stages that jobs need and the latest others, with a bounded number of tasks among them. */
final class Stages {
  /** Past this many tasks of attempts that have ended, the oldest attempts keep only a few. */
  static final int TASK_BUDGET = 50_000;

  private record Held(StageEntry.Attempt attempt, int weight) {}

  final History<StageEntry> entries = new History<>(StatusStore.HISTORY);
  long startedCount;

  private final Map<Integer, Integer> stageIdByLastRdd = new HashMap<>();
  private final Deque<Held> unthinned = new ArrayDeque<>();
  private int heldTasks;

  StageEntry plan(Event.StagePlanned planned) {
    StageEntry stage = entries.find(planned.stageId());
    if (stage == null) {
      stage = new StageEntry(planned, parentsOf(planned));
      if (!planned.rdds().isEmpty()) {
        stageIdByLastRdd.put(lastRddId(planned), planned.stageId());
      }
    }
    entries.activate(planned.stageId(), stage);
    stage.join(planned.jobId());
    return stage;
  }

  void start(Event.StageStarted started, int slots) {
    StageEntry stage = entries.find(started.stageId());
    if (stage != null) {
      startedCount += stage.attempts.isEmpty() ? 1 : 0;
      stage.start(started, slots);
    }
  }

  void end(Event.StageEnded ended) {
    StageEntry.Attempt attempt = attempt(ended.stageId(), ended.attempt());
    if (attempt == null) {
      return;
    }
    attempt.end(ended);
    unthinned.add(new Held(attempt, attempt.weight()));
    heldTasks += attempt.weight();
    while (heldTasks > TASK_BUDGET || unthinned.size() > StatusStore.HISTORY) {
      Held oldest = unthinned.remove();
      heldTasks -= oldest.weight();
      oldest.attempt().thin();
    }
  }

  /** One of the stage's jobs has ended. */
  void release(int stageId) {
    StageEntry stage = entries.find(stageId);
    if (stage != null && stage.leave()) {
      StageEntry forgotten = entries.retire(stageId);
      if (forgotten != null && !forgotten.plan.rdds().isEmpty()) {
        stageIdByLastRdd.remove(lastRddId(forgotten.plan), forgotten.plan.stageId());
      }
    }
  }

  StageEntry.@Nullable Attempt attempt(int stageId, int number) {
    StageEntry stage = entries.find(stageId);
    return stage == null ? null : stage.attempt(number);
  }

  List<StageEntry.Attempt> running() {
    List<StageEntry.Attempt> running = new ArrayList<>();
    for (StageEntry stage : entries.active()) {
      if (!stage.attempts.isEmpty() && stage.latest().state == State.RUNNING) {
        running.add(stage.latest());
      }
    }
    return running;
  }

  private List<Integer> parentsOf(Event.StagePlanned planned) {
    Set<Integer> parents = new TreeSet<>();
    for (Event.RddInfo rdd : planned.rdds()) {
      for (int rddId : rdd.shuffleParentIds()) {
        Integer parent = stageIdByLastRdd.get(rddId);
        if (parent != null) {
          parents.add(parent);
        }
      }
    }
    return List.copyOf(parents);
  }

  private static int lastRddId(Event.StagePlanned planned) {
    return planned.rdds().get(planned.rdds().size() - 1).id();
  }
}
