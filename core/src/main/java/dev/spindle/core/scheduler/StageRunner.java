package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.event.Event;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Starts and ends stage attempts. */
final class StageRunner {
  /** Told, on the scheduler's thread, of an attempt that will launch no task. */
  interface Listener {
    void notPrepared(Stage stage, Throwable cause);

    void nothingToRun(Stage stage);
  }

  private final EventLoop loop;
  private final Executor preparer;
  private final Function<Collection<String>, Map<String, String>> racksOf;
  private final MapOutputTracker tracker;
  private final CachedBlocks cache;
  private final TaskScheduler tasks;
  private final Reporter reporter;
  private final Set<StageAttempt> attempts = new LinkedHashSet<>();

  StageRunner(
      EventLoop loop,
      Executor preparer,
      Function<Collection<String>, Map<String, String>> racksOf,
      MapOutputTracker tracker,
      CachedBlocks cache,
      TaskScheduler tasks,
      Reporter reporter) {
    this.loop = loop;
    this.preparer = preparer;
    this.racksOf = racksOf;
    this.tracker = tracker;
    this.cache = cache;
    this.tasks = tasks;
    this.reporter = reporter;
  }

  /** All that are current or still have tasks, even if their jobs have ended. */
  List<StageAttempt> attempts() {
    return List.copyOf(attempts);
  }

  void start(Stage stage, List<Integer> cachedRddIds, Listener listener) {
    Map<Integer, MapLocations> locations = tracker.checkOut(stage);
    cachedRddIds.forEach(rddId -> cache.noteSources(stage, rddId));
    int[] partitions = stage.missingPartitions();
    Job job = stage.jobs.first();
    StageAttempt attempt = new StageAttempt(stage, job, partitions.length, cachedRddIds);
    stage.current = attempt;
    stage.attempts.add(attempt);
    attempts.add(attempt);
    attempt.whenGone(() -> attempts.remove(attempt));
    reporter.stageStarted(attempt, partitions.length);
    preparer.execute(
        () -> {
          try {
            PreparedStage prepared =
                stage.definition.prepare(partitions, locations, job.properties);
            Map<String, String> racks = racksByHost(prepared);
            postIfCurrent(attempt, () -> launch(attempt, prepared, racks, listener));
          } catch (Throwable failure) {
            postIfCurrent(attempt, () -> listener.notPrepared(stage, failure));
          }
        });
  }

  /** Ends the current attempt, if any. Its running tasks go on, and their results still count. */
  void end(Stage stage, Event.Ending ending) {
    StageAttempt attempt = stage.current;
    if (attempt == null) {
      return;
    }
    stage.current = null;
    if (attempt.tasks != null) {
      tasks.close(attempt.tasks);
    }
    reporter.stageEnded(attempt, ending);
    attempt.settle();
  }

  /** Ends the current attempt, if any, and kills the tasks of all attempts. */
  void stop(Stage stage, Event.Ending ending, String reason) {
    for (StageAttempt attempt : stage.attempts) {
      if (attempt.tasks != null) {
        attempt.tasks.liveTasks().forEach(task -> tasks.kill(task, reason));
      }
    }
    end(stage, ending);
  }

  /** Completes a partition in all attempts. Returns whether the current one has no more to do. */
  boolean finishPartition(Stage stage, int partition) {
    for (StageAttempt attempt : stage.attempts) {
      if (attempt.tasks != null) {
        attempt
            .tasks
            .finish(partition)
            .forEach(twin -> tasks.kill(twin, "another attempt succeeded"));
      }
    }
    StageAttempt current = stage.current;
    return current != null && current.tasks != null && current.tasks.isFinished();
  }

  /** Lets the current attempt run a partition again, unless it is running it or is done with it. */
  void runAgain(Stage stage, int partition) {
    StageAttempt current = stage.current;
    if (current != null && current.tasks != null) {
      tasks.runAgain(current.tasks, partition);
    }
  }

  private void postIfCurrent(StageAttempt attempt, Runnable action) {
    loop.post(
        () -> {
          if (attempt.isCurrent()) {
            action.run();
          }
        });
  }

  private Map<String, String> racksByHost(PreparedStage prepared) {
    Set<String> hosts = new HashSet<>();
    prepared.tasks().forEach(task -> hosts.addAll(task.preferredHosts()));
    return racksOf.apply(hosts);
  }

  private void launch(
      StageAttempt attempt, PreparedStage prepared, Map<String, String> racks, Listener listener) {
    // Tasks of earlier attempts may have succeeded in the meantime.
    List<PreparedStage.Task> missing =
        prepared.tasks().stream().filter(task -> !attempt.stage.isDone(task.partition())).toList();
    if (missing.isEmpty()) {
      listener.nothingToRun(attempt.stage);
    } else {
      attempt.tasks = tasks.submit(attempt, prepared.code(), missing, racks);
    }
  }
}
