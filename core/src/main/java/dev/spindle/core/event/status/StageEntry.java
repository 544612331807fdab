package dev.spindle.core.event.status;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A stage and its attempts, as the store keeps them. */
final class StageEntry {
  private static final int MAX_JOB_IDS = 100;
  private static final int MAX_SLOW_CLASSES = 20;

  final Event.StagePlanned plan;
  final List<Integer> parentIds;
  final List<Attempt> attempts = new ArrayList<>(1);

  /** Over all attempts. Its jobs hold on to this after the stage is forgotten. */
  final Progress progress;

  private final List<Integer> jobIds = new ArrayList<>(1);
  private int activeJobs;

  StageEntry(Event.StagePlanned plan, List<Integer> parentIds) {
    this.plan = plan;
    this.parentIds = parentIds;
    this.progress = new Progress(plan.stageId(), plan.taskCount());
  }

  void join(int jobId) {
    activeJobs++;
    if (jobIds.size() < MAX_JOB_IDS) {
      jobIds.add(jobId);
    }
  }

  /** Returns whether no job needs it any more. */
  boolean leave() {
    activeJobs--;
    return activeJobs <= 0;
  }

  void start(Event.StageStarted started, int slots) {
    attempts.add(new Attempt(started, slots));
    progress.remaining = started.taskCount();
  }

  @Nullable Attempt attempt(int number) {
    for (int i = attempts.size() - 1; i >= 0; i--) {
      if (attempts.get(i).started.attempt() == number) {
        return attempts.get(i);
      }
    }
    return null;
  }

  /** One for each attempt, or a single one if it has not started. */
  List<StageStatus> statuses() {
    if (attempts.isEmpty()) {
      return List.of(notStarted().status());
    }
    List<StageStatus> statuses = new ArrayList<>(attempts.size());
    for (Attempt attempt : attempts) {
      statuses.add(attempt.status());
    }
    return statuses;
  }

  /** Also the first attempt of a stage that has not started. */
  @Nullable Attempt attemptToShow(int number) {
    return attempts.isEmpty() && number == 0 ? notStarted() : attempt(number);
  }

  Attempt latest() {
    return attempts.isEmpty() ? notStarted() : attempts.get(attempts.size() - 1);
  }

  private Attempt notStarted() {
    Attempt none =
        new Attempt(new Event.StageStarted(0, plan.stageId(), 0, plan.name(), plan.taskCount()), 0);
    none.state = activeJobs > 0 ? State.PENDING : State.SKIPPED;
    return none;
  }

  /** What a job needs to know of a stage. */
  static final class Progress {
    final int stageId;
    final int taskCount;
    final Tally ended = new Tally();
    int running;
    long remaining;

    Progress(int stageId, int taskCount) {
      this.stageId = stageId;
      this.taskCount = taskCount;
      this.remaining = taskCount;
    }
  }

  /** One attempt. Its tasks may outlast it. */
  final class Attempt {
    final Event.StageStarted started;
    final Map<Long, Event.TaskStarted> running = new HashMap<>();
    final TaskSample sample = new TaskSample();
    final Map<String, Long> slowClasses = new TreeMap<>();
    State state = State.RUNNING;
    int slots;

    private final Tally ended = new Tally();
    private @Nullable Map<Integer, Tally> byExecutor = new HashMap<>();
    private long endTime;
    private @Nullable String failure;

    private Attempt(Event.StageStarted started, int slots) {
      this.started = started;
      this.slots = slots;
    }

    void add(Event.TaskStarted task) {
      running.put(task.task().taskId(), task);
      progress.running++;
    }

    void add(Event.TaskEnded task) {
      if (running.remove(task.task().taskId()) != null) {
        progress.running--;
      }
      if (task.ending() == Event.Ending.SUCCEEDED) {
        progress.remaining--;
      }
      ended.add(task);
      progress.ended.add(task);
      tallyOf(task.task().executor()).add(task);
      sample.add(task);
      if (!task.metrics().notes().isEmpty()) {
        task.metrics().notes().forEach(this::note);
      }
    }

    void add(Event.TasksFolded tasks) {
      progress.remaining -= tasks.succeeded();
      ended.add(tasks);
      progress.ended.add(tasks);
      tallyOf(tasks.executor()).add(tasks);
    }

    void end(Event.StageEnded event) {
      state = State.of(event.ending());
      endTime = event.time();
      failure = event.failure();
      if (state == State.SUCCEEDED) {
        progress.remaining = 0;
      }
    }

    /** About how many tasks' worth of memory {@link #thin} would free. */
    int weight() {
      return sample.size() + (byExecutor == null ? 0 : byExecutor.size());
    }

    void thin() {
      sample.thin();
      byExecutor = null;
    }

    Map<Integer, TaskTotals> byExecutor() {
      Map<Integer, TaskTotals> totals = new TreeMap<>();
      if (byExecutor != null) {
        Map<Integer, Integer> busy = new HashMap<>();
        for (Event.TaskStarted task : running.values()) {
          busy.merge(task.task().executor().number(), 1, Integer::sum);
        }
        busy.forEach((id, count) -> totals.put(id, TaskTotals.of(count, new Tally())));
        byExecutor.forEach(
            (id, tally) -> totals.put(id, TaskTotals.of(busy.getOrDefault(id, 0), tally)));
      }
      return totals;
    }

    StageStatus status() {
      return new StageStatus(
          started.stageId(),
          started.attempt(),
          started.name(),
          state,
          started.time(),
          endTime,
          failure,
          started.taskCount(),
          List.copyOf(jobIds),
          parentIds,
          plan.rdds(),
          slots,
          TaskTotals.of(running.size(), ended));
    }

    private Tally tallyOf(ExecutorId executor) {
      if (byExecutor == null) {
        return new Tally();
      }
      Tally tally = byExecutor.get(executor.number());
      if (tally == null) {
        tally = new Tally();
        byExecutor.put(executor.number(), tally);
      }
      return tally;
    }

    private void note(TaskNote note) {
      if (note.kind() == TaskNote.Kind.SLOW_CLASS
          && (slowClasses.size() < MAX_SLOW_CLASSES || slowClasses.containsKey(note.subject()))) {
        slowClasses.merge(note.subject(), note.amount(), Long::sum);
      }
    }
  }
}
