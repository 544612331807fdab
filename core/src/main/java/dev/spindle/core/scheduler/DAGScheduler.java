package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.event.Event;
import dev.spindle.core.scheduler.JobOutcome.Failure;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.BlockManagerMaster;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Decides which stages run, and what the end of a task or an executor means for them. Events only
 * mark stages as worth a look; {@link #advance} then starts them, so nothing here recurses.
 */
final class DAGScheduler implements StageRunner.Listener {
  private static final Logger LOG = LogManager.getLogger(DAGScheduler.class);

  private final int maxTaskFailures;
  private final int maxStageAttempts;
  private final long maxResultBytes;
  private final ExecutorPool executors;
  private final Reporter reporter;
  private final MapOutputTracker tracker = new MapOutputTracker();
  private final OutputCommitCoordinator commits = new OutputCommitCoordinator();
  private final CachedBlocks cache;
  private final CachedVersions versions;
  private final TaskScheduler tasks;
  private final StageGraph graph;
  private final StageRunner runner;
  private final Rollback rollback;
  private final ActiveJobs jobs;
  private final UnservedNodes unserved;
  private final HealthTracker health;
  private final Speculator speculator;
  private final Provisioner provisioner;
  private final Deque<Stage> toReview = new ArrayDeque<>();
  private @Nullable Failure refusal;

  DAGScheduler(
      Settings settings,
      EventLoop loop,
      Executor preparer,
      Function<Collection<String>, Map<String, String>> racksOf,
      ExecutorPool executors,
      BlockManagerMaster blocks,
      Reporter reporter) {
    this.maxTaskFailures = settings.get(SchedulerSettings.TASK_MAX_FAILURES);
    this.maxStageAttempts = settings.get(SchedulerSettings.STAGE_MAX_ATTEMPTS);
    this.maxResultBytes = settings.get(SchedulerSettings.MAX_RESULT_SIZE);
    this.executors = executors;
    this.reporter = reporter;
    this.cache = new CachedBlocks(blocks, executors, reporter);
    this.tasks = new TaskScheduler(settings, loop, executors, reporter);
    this.graph = new StageGraph(tracker, reporter);
    this.runner = new StageRunner(loop, preparer, racksOf, tracker, cache, tasks, reporter);
    this.versions = new CachedVersions(blocks, executors, tasks, graph);
    this.rollback = new Rollback(tracker, graph, runner, cache, versions);
    this.jobs = new ActiveJobs(loop, graph, runner, reporter);
    this.unserved = new UnservedNodes(settings, loop, executors, tracker, tasks);
    this.health = new HealthTracker(settings, loop, executors, this::unschedulable);
    this.speculator = new Speculator(settings, loop, tasks);
    IdleExecutors idle = new IdleExecutors(settings, loop, executors, tracker);
    this.provisioner = new Provisioner(settings, loop, executors, runner, health, unserved, idle);
  }

  void attach(SchedulerBackend backend) {
    provisioner.attach(backend);
  }

  void submit(Job job, JobRequest request) {
    if (refusal != null) {
      job.outcome.complete(Failures.outcome(refusal));
      return;
    }
    jobs.add(job);
    try {
      reporter.jobStarted(job, request.stage().name());
      if (request.partitions().length == 0) {
        end(job, null);
      } else {
        toReview.add(graph.plan(job, request));
      }
    } catch (RuntimeException | StackOverflowError e) {
      end(job, Failures.notPrepared("Job " + job.id, e));
    }
  }

  void cancelJobs(Predicate<Job> chosen, String reason) {
    for (Job job : jobs.running()) {
      if (chosen.test(job)) {
        end(job, Failures.cancelled(job, reason));
      }
    }
  }

  /** Fails active jobs at once, and later ones with the first reason that was given. */
  void shutDown(Failure failure) {
    if (refusal == null) {
      refusal = failure;
    }
    jobs.running().forEach(job -> end(job, failure));
    jobs.deliverAll();
  }

  Optional<Map<Integer, byte[]>> resultsSoFar(int jobId) {
    return jobs.resultsSoFar(jobId);
  }

  boolean mayCommit(long taskId) {
    return tasks.find(taskId).map(commits::grant).orElse(false);
  }

  void removeShuffle(int shuffleId) {
    if (tracker.remove(shuffleId)) {
      versions.forgetShuffle(shuffleId);
      executors.sendToEachNode(new ExecutorCommand.RemoveShuffle(shuffleId));
    }
  }

  void removeBlocks(BlockId.Kind kind, int owner) {
    cache.remove(kind, owner);
    if (kind == BlockId.Kind.RDD) {
      versions.forgetRdd(owner);
    }
  }

  void executorAdded(ExecutorInfo info) {
    ExecutorState executor = executors.add(info);
    if (executor != null) {
      health.executorAdded(executor);
      unserved.executorAdded(info.node());
      reporter.executorAdded(info);
    }
  }

  void executorDraining(ExecutorId id) {
    Optional.ofNullable(executors.find(id)).ifPresent(tasks::drain);
  }

  void executorDisconnected(ExecutorId id) {
    ExecutorState executor = executors.find(id);
    if (executor != null && executor.connected) {
      executors.disconnect(executor);
      unserved.executorDisconnected(executor.node());
      provisioner.hurry();
    }
  }

  void executorLost(ExecutorId id, ExecutorLoss loss) {
    executorDisconnected(id);
    ExecutorState executor = executors.find(id);
    if (executor != null || loss.filesLost()) {
      executors.infoOf(id).ifPresent(info -> unserved.executorLost(info.node(), loss.filesLost()));
    }
    if (executor == null) {
      return;
    }
    executors.remove(executor);
    if (refusal == null && !executor.retired) {
      LOG.warn("Lost {}: {}", executor, Failures.firstLine(loss.message()));
    }
    cache.executorLost(id);
    boolean blamesTasks = loss.blamesTasks() && !executor.killed;
    String description = "The executor was lost. " + loss.message();
    TaskOutcome killed = new TaskOutcome.Killed(description);
    TaskOutcome ofRunning =
        blamesTasks ? new TaskOutcome.Failed(true, description, Failures.NO_EXCEPTION) : killed;
    for (TaskAttempt task : tasks.abandon(executor, ofRunning)) {
      taskEnded(task, task.started ? ofRunning : killed);
    }
    reporter.executorRemoved(id, loss.message());
  }

  void received(ExecutorId executor, ExecutorReport report) {
    if (report instanceof ExecutorReport.TaskEnded ended) {
      tasks.end(ended).ifPresent(task -> taskEnded(task, ended.outcome()));
    } else if (report instanceof ExecutorReport.BlocksSeen seen) {
      tasks.find(seen.taskId()).ifPresent(task -> task.fingerprints = seen.fingerprints());
    } else if (report instanceof ExecutorReport.BlockAdded added) {
      cache.added(added.block(), executor);
    } else if (report instanceof ExecutorReport.BlockDropped dropped) {
      cache.dropped(dropped.block(), executor);
    } else if (report instanceof ExecutorReport.BlockSized sized) {
      cache.sized(sized, executor);
    }
  }

  /** Starts the stages and tasks that can start. Called once after a batch of events. */
  void advance() {
    while (!toReview.isEmpty()) {
      Stage stage = toReview.remove();
      if (stage.isNeeded()
          && !stage.isComplete()
          && stage.current == null
          && stage.awaited.isEmpty()) {
        startOrWait(stage);
      }
    }
    provisioner.reviewUnservedNodes();
    speculator.check();
    tasks.placeTasks(unserved::holdsBack);
    provisioner.review();
  }

  @Override
  public void notPrepared(Stage stage, Throwable cause) {
    endJobsOf(stage, Failures.notPrepared(stage.toString(), cause));
  }

  /** Outputs that the attempt was not asked for, or had already made, were lost while it ran. */
  @Override
  public void nothingToRun(Stage stage) {
    runner.end(stage, Event.Ending.SUCCEEDED);
    toReview.add(stage);
  }

  private void startOrWait(Stage stage) {
    try {
      graph.awaitMissingInputs(stage);
      if (!stage.awaited.isEmpty()) {
        toReview.addAll(stage.awaited);
        return;
      }
      List<Integer> cachedRddIds = stage.definition.cachedRddIds();
      rollback
          .tainting(cachedRddIds)
          .ifPresentOrElse(
              stale -> stale.whenGone(() -> toReview.add(stage)),
              () -> {
                versions.noteReader(stage, cachedRddIds);
                runner.start(stage, cachedRddIds, this);
              });
    } catch (RuntimeException | StackOverflowError e) {
      notPrepared(stage, e);
    }
  }

  private void taskEnded(TaskAttempt task, TaskOutcome outcome) {
    StageAttempt attempt = task.stageAttempt();
    boolean anotherIsCommitting = commits.release(task);
    if (attempt.stale) {
      LOG.debug("Ignored the end of {}, which read input that has changed.", task);
      if (outcome instanceof TaskOutcome.Succeeded success) {
        versions.disown(task, success.cachedBlocks());
      }
    } else if (outcome instanceof TaskOutcome.Succeeded success) {
      taskSucceeded(task, success);
    } else if (outcome instanceof TaskOutcome.FetchFailed failure) {
      fetchFailed(task, failure);
    } else if (outcome instanceof TaskOutcome.Failed failure && task.isWanted()) {
      taskFailed(task, failure);
    }
    // Otherwise the end of the task that is committing settles the partition.
    if (!anotherIsCommitting) {
      runner.runAgain(attempt.stage, task.partition());
    }
    attempt.settle();
  }

  private void taskSucceeded(TaskAttempt task, TaskOutcome.Succeeded success) {
    Stage stage = task.stageAttempt().stage;
    CachedVersions.Verdict verdict = versions.judge(task, success.cachedBlocks());
    if (verdict instanceof CachedVersions.Changed changed) {
      cacheChanged(stage, changed.rddId());
    }
    if (!(verdict instanceof CachedVersions.Consistent)) {
      return;
    }
    cache.register(task, success.cachedBlocks());
    cache.register(success.replicas());
    if (!stage.isNeeded() || stage.isDone(task.partition())) {
      return;
    }
    if (stage instanceof ShuffleMapStage mapStage && mapStage.accept(task, success)) {
      toReview.addAll(rollback.discardConsumersOf(mapStage));
    } else if (stage instanceof ResultStage resultStage) {
      resultStage.accept(task.partition(), success);
      if (maxResultBytes > 0 && resultStage.resultBytes() > maxResultBytes) {
        endJobsOf(
            stage, Failures.resultsTooLarge(stage, resultStage.resultBytes(), maxResultBytes));
        return;
      }
    }
    boolean attemptFinished = runner.finishPartition(stage, task.partition());
    if (stage.isComplete()) {
      stageCompleted(stage);
    } else if (attemptFinished) {
      nothingToRun(stage);
    }
  }

  private void cacheChanged(Stage stage, int rddId) {
    toReview.addAll(rollback.discardReadersOf(rddId));
    for (Job job : List.copyOf(stage.jobs)) {
      if (job.cacheRollbacks.merge(rddId, 1, Integer::sum) >= maxStageAttempts) {
        end(job, Failures.unsteadyCache(stage, rddId, maxStageAttempts));
      }
    }
  }

  private void stageCompleted(Stage stage) {
    for (StageAttempt attempt : stage.attempts) {
      if (attempt.isCurrent() && attempt.tasks != null) {
        health.stageSucceeded(attempt.tasks);
      }
    }
    runner.stop(stage, Event.Ending.SUCCEEDED, "its stage has finished");
    stage.fetchFailures.clear();
    unlink(stage);
    if (stage instanceof ResultStage) {
      endJobsOf(stage, null);
    }
  }

  private void taskFailed(TaskAttempt task, TaskOutcome.Failed failure) {
    int tries = task.countFailure(maxTaskFailures, failure.description());
    if (failure.retryable() && tries < maxTaskFailures) {
      LOG.warn(
          "{} failed on {} (try {} of {}): {}",
          task,
          task.executor,
          tries,
          maxTaskFailures,
          Failures.firstLine(failure.description()));
    } else {
      endJobsOf(
          task.stageAttempt().stage,
          Failures.task(task, tries, failure.description(), failure.exception()));
    }
  }

  private void fetchFailed(TaskAttempt task, TaskOutcome.FetchFailed failure) {
    if (task.killed) {
      return; // Being killed may be what broke the fetch.
    }
    if (!unserved.excuses(task, failure, () -> recomputeInput(task, failure))) {
      tracker.removeBadFile(failure);
      recomputeInput(task, failure);
    }
  }

  private void recomputeInput(TaskAttempt task, TaskOutcome.FetchFailed failure) {
    if (!task.isWanted()) {
      return;
    }
    Stage stage = task.stageAttempt().stage;
    boolean newlyRequired = stage.require(failure.shuffleId());
    if (!newlyRequired || failure.mapIndex() != TaskOutcome.FetchFailed.NO_MAP) {
      stage.fetchFailures.add(failure, tasks.nextTaskId());
    }
    if (stage.fetchFailures.count() >= maxStageAttempts) {
      endJobsOf(stage, Failures.unreadableInput(stage, stage.fetchFailures));
      return;
    }
    LOG.warn(
        "{} could not read shuffle data, which is computed again: {}",
        stage,
        Failures.firstLine(failure.description()));
    runner.end(stage, Event.Ending.FAILED);
    toReview.add(stage);
  }

  private void unschedulable(TaskSetManager taskSet) {
    Stage stage = taskSet.attempt.stage;
    if (taskSet.attempt.isCurrent()) {
      endJobsOf(
          stage,
          Failures.unschedulable(stage, taskSet.exclusions.lastFailure, health.excludedHosts()));
    }
  }

  private void endJobsOf(Stage stage, @Nullable Failure failure) {
    List.copyOf(stage.jobs).forEach(job -> end(job, failure));
  }

  private void end(Job job, @Nullable Failure failure) {
    jobs.end(job, failure).forEach(this::unlink);
  }

  /** For a stage that has finished or was dropped: it waits no more, and none waits for it. */
  private void unlink(Stage stage) {
    stage.stopWaiting();
    if (stage instanceof ShuffleMapStage parent) {
      for (Stage waiter : parent.waiters) {
        waiter.awaited.remove(parent);
        toReview.add(waiter);
      }
      parent.waiters.clear();
    }
  }
}
