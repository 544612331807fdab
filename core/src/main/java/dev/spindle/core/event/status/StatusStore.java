package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventListener;
import dev.spindle.core.event.Tally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The state of an application, in bounded memory and with exact totals. Thread-safe, and up to date
 * by the time a job's outcome is seen. Lists are in the order of their ids.
 */
public final class StatusStore implements EventListener {
  /** How many jobs, stages, queries and executors are kept, of each, besides the active ones. */
  public static final int HISTORY = 1000;

  private final History<JobEntry> jobs = new History<>(HISTORY);
  private final History<QueryEntry> queries = new History<>(HISTORY);
  private final History<ExecutorEntry> executors = new History<>(HISTORY);
  private final Stages stages = new Stages();
  private final CacheContents cache = new CacheContents();
  private final FailureGroups failures = new FailureGroups();
  private final Tally ended = new Tally();
  private Event.ApplicationStarted application =
      new Event.ApplicationStarted(0, "", "", "", "", Map.of(), Map.of(), Map.of());
  private long endTime;
  private long lastEventTime;
  private long jobCount;
  private long succeededJobs;
  private long failedJobs;
  private long stoppedJobs;
  private int slots;
  private int running;

  public synchronized ApplicationStatus application() {
    return new ApplicationStatus(
        application,
        endTime,
        lastEventTime,
        jobCount,
        succeededJobs,
        failedJobs,
        stoppedJobs,
        stages.startedCount,
        slots,
        TaskTotals.of(running, ended));
  }

  public synchronized List<JobStatus> jobs() {
    return jobs.all().stream().map(JobEntry::status).toList();
  }

  public synchronized List<JobStatus> activeJobs() {
    return jobs.active().stream().map(JobEntry::status).toList();
  }

  public synchronized Optional<JobStatus> job(int jobId) {
    return Optional.ofNullable(jobs.find(jobId)).map(JobEntry::status);
  }

  /** Newest first. A null group asks for the jobs that have none. */
  public List<Integer> jobIdsForGroup(@Nullable String group) {
    return jobIds(job -> Objects.equals(job.group(), group));
  }

  /** Newest first. */
  public List<Integer> jobIdsForTag(String tag) {
    return jobIds(job -> job.tags().contains(tag));
  }

  public synchronized List<Integer> activeJobIds() {
    return jobs.active().stream().map(job -> job.started.jobId()).toList();
  }

  public synchronized List<Integer> activeStageIds() {
    return stages.running().stream().map(attempt -> attempt.started.stageId()).toList();
  }

  /** Every attempt of every stage. */
  public synchronized List<StageStatus> stages() {
    List<StageStatus> all = new ArrayList<>();
    for (StageEntry stage : stages.entries.all()) {
      all.addAll(stage.statuses());
    }
    return all;
  }

  /** Its latest attempt. */
  public synchronized Optional<StageStatus> stage(int stageId) {
    return Optional.ofNullable(stages.entries.find(stageId)).map(stage -> stage.latest().status());
  }

  public Optional<StageDetail> stageDetail(int stageId, int attemptNumber) {
    StageStatus stage;
    TaskSample.Snapshot sample;
    List<Event.TaskStarted> unfinished;
    Map<Integer, TaskTotals> byExecutor;
    Map<String, Long> slowClasses;
    synchronized (this) {
      StageEntry entry = stages.entries.find(stageId);
      StageEntry.Attempt attempt = entry == null ? null : entry.attemptToShow(attemptNumber);
      if (attempt == null) {
        return Optional.empty();
      }
      stage = attempt.status();
      sample = attempt.sample.snapshot();
      unfinished = List.copyOf(attempt.running.values());
      byExecutor = attempt.byExecutor();
      slowClasses = new TreeMap<>(attempt.slowClasses);
    }
    // The sorting is done here, where the scheduler does not wait for it.
    Map<Long, TaskStatus> tasks = sample.tasks();
    TaskTotals totals = stage.tasks();
    boolean sampled = tasks.size() < totals.succeeded() + totals.failed() + totals.stopped();
    unfinished.forEach(task -> tasks.put(task.task().taskId(), TaskStatus.of(task)));
    return Optional.of(
        new StageDetail(
            stage,
            List.copyOf(tasks.values()),
            sampled,
            sample.distributions(),
            sample.shuffleRead(),
            byExecutor,
            slowClasses));
  }

  /** Those that are gone too. */
  public synchronized List<ExecutorStatus> executors() {
    return executors.all().stream().map(executor -> executor.status(cache)).toList();
  }

  public synchronized List<CachedRdd> cachedRdds() {
    return cache.rdds();
  }

  /** The most frequent first. */
  public synchronized List<FailureGroup> failures() {
    return failures.groups();
  }

  public synchronized List<QueryStatus> queries() {
    return queries.all().stream().map(QueryEntry::status).toList();
  }

  public synchronized Optional<QueryStatus> query(long queryId) {
    return Optional.ofNullable(queries.find(queryId)).map(QueryEntry::status);
  }

  @Override
  public boolean runsInline() {
    return true;
  }

  @Override
  public synchronized void onEvent(Event event) {
    if (event instanceof Event.TaskStarted task) {
      taskStarted(task);
    } else if (event instanceof Event.TaskEnded task) {
      taskEnded(task);
    } else {
      onRarerEvent(event);
    }
  }

  private void onRarerEvent(Event event) {
    if (event instanceof Event.StagePlanned planned) {
      stagePlanned(planned);
    } else if (event instanceof Event.StageStarted stage) {
      lastEventTime = stage.time();
      stages.start(stage, slots);
    } else if (event instanceof Event.StageEnded stage) {
      lastEventTime = stage.time();
      stages.end(stage);
    } else if (event instanceof Event.JobStarted job) {
      jobStarted(job);
    } else if (event instanceof Event.JobEnded job) {
      jobEnded(job);
    } else if (event instanceof Event.ApplicationStarted started) {
      lastEventTime = started.time();
      application = started;
    } else if (event instanceof Event.ExecutorAdded added) {
      executorAdded(added);
    } else if (event instanceof Event.ApplicationEnded end) {
      lastEventTime = end.time();
      endTime = end.time();
    } else if (event instanceof Event.BlockUpdated block) {
      cache.update(block);
    } else if (event instanceof Event.RddUnpersisted rdd) {
      cache.removeRdd(rdd.rddId());
    } else if (event instanceof Event.ExecutorRemoved removed) {
      executorRemoved(removed);
    } else if (event instanceof Event.TasksFolded tasks) {
      tasksFolded(tasks);
    } else if (event instanceof Event.QueryStarted query) {
      lastEventTime = query.time();
      queries.activate(query.queryId(), new QueryEntry(query));
    } else if (event instanceof Event.QueryEnded query) {
      queryEnded(query);
    }
  }

  private void taskStarted(Event.TaskStarted task) {
    lastEventTime = task.time();
    running++;
    Event.TaskInfo info = task.task();
    StageEntry.Attempt attempt = stages.attempt(info.stageId(), info.stageAttempt());
    if (attempt != null) {
      attempt.add(task);
    }
    ExecutorEntry executor = executors.find(info.executor().number());
    if (executor != null) {
      executor.running++;
    }
  }

  private void taskEnded(Event.TaskEnded task) {
    lastEventTime = task.time();
    running--;
    ended.add(task);
    Event.TaskInfo info = task.task();
    StageEntry.Attempt attempt = stages.attempt(info.stageId(), info.stageAttempt());
    if (attempt != null) {
      attempt.add(task);
    }
    ExecutorEntry executor = executors.find(info.executor().number());
    if (executor != null) {
      executor.running--;
      executor.ended.add(task);
    }
    if (task.ending() == Event.Ending.FAILED) {
      failures.add(task, attempt == null ? "" : attempt.started.name());
    }
  }

  private void tasksFolded(Event.TasksFolded tasks) {
    ended.add(tasks);
    StageEntry.Attempt attempt = stages.attempt(tasks.stageId(), tasks.stageAttempt());
    if (attempt != null) {
      attempt.add(tasks);
    }
    ExecutorEntry executor = executors.find(tasks.executor().number());
    if (executor != null) {
      executor.ended.add(tasks);
    }
  }

  private void stagePlanned(Event.StagePlanned planned) {
    JobEntry job = jobs.find(planned.jobId());
    if (job != null) {
      job.stages.add(stages.plan(planned).progress);
      cache.describe(planned.rdds());
    }
  }

  private void jobStarted(Event.JobStarted started) {
    lastEventTime = started.time();
    jobCount++;
    JobEntry job = new JobEntry(started);
    jobs.activate(started.jobId(), job);
    Long queryId = job.queryId();
    QueryEntry query = queryId == null ? null : queries.find(queryId);
    if (query != null) {
      query.add(started.jobId());
    }
  }

  private void jobEnded(Event.JobEnded end) {
    lastEventTime = end.time();
    JobEntry job = jobs.find(end.jobId());
    if (job == null) {
      return;
    }
    job.ended = end;
    succeededJobs += end.ending() == Event.Ending.SUCCEEDED ? 1 : 0;
    failedJobs += end.ending() == Event.Ending.FAILED ? 1 : 0;
    stoppedJobs += end.ending() == Event.Ending.STOPPED ? 1 : 0;
    for (StageEntry.Progress stage : job.stages) {
      stages.release(stage.stageId);
    }
    jobs.retire(end.jobId());
  }

  private void queryEnded(Event.QueryEnded end) {
    lastEventTime = end.time();
    QueryEntry query = queries.find(end.queryId());
    if (query != null) {
      query.ended = end;
      queries.retire(end.queryId());
    }
  }

  private void executorAdded(Event.ExecutorAdded added) {
    lastEventTime = added.time();
    executors.activate(added.executor().id().number(), new ExecutorEntry(added));
    slots += added.executor().slots();
    for (StageEntry.Attempt attempt : stages.running()) {
      attempt.slots = Math.max(attempt.slots, slots);
    }
  }

  private void executorRemoved(Event.ExecutorRemoved removed) {
    lastEventTime = removed.time();
    int number = removed.executor().number();
    ExecutorEntry executor = executors.find(number);
    if (executor != null && executor.removed == null) {
      executor.removed = removed;
      slots -= executor.added.executor().slots();
      cache.removeExecutor(number);
      executors.retire(number);
    }
  }

  private synchronized List<Integer> jobIds(Predicate<JobEntry> wanted) {
    return jobs.all().stream()
        .filter(wanted)
        .map(job -> job.started.jobId())
        .sorted(Comparator.reverseOrder())
        .toList();
  }
}
