package dev.spindle.core.scheduler;

import dev.spindle.core.event.Event;
import dev.spindle.core.scheduler.JobOutcome.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The jobs that have no outcome yet, and how they come by one. */
final class ActiveJobs {
  /** How long an outcome waits for the job's killed tasks to end. */
  static final Duration GRACE = Duration.ofSeconds(2);

  private final EventLoop loop;
  private final StageGraph graph;
  private final StageRunner runner;
  private final Reporter reporter;
  private final Map<Integer, Job> running = new TreeMap<>();
  private final Map<Integer, Delivery> ending = new TreeMap<>();

  ActiveJobs(EventLoop loop, StageGraph graph, StageRunner runner, Reporter reporter) {
    this.loop = loop;
    this.graph = graph;
    this.runner = runner;
    this.reporter = reporter;
  }

  void add(Job job) {
    running.put(job.id, job);
  }

  List<Job> running() {
    return List.copyOf(running.values());
  }

  Optional<Map<Integer, byte[]>> resultsSoFar(int jobId) {
    Delivery delivery = ending.get(jobId);
    return delivery != null
        ? Optional.of(delivery.results)
        : Optional.ofNullable(running.get(jobId))
            .flatMap(Job::resultStage)
            .map(ResultStage::results);
  }

  /** Ends a job, and returns the stages that were stopped because no other job needs them. */
  List<Stage> end(Job job, @Nullable Failure failure) {
    running.remove(job.id);
    Map<Integer, byte[]> results =
        failure == null ? job.resultStage().map(ResultStage::results).orElse(Map.of()) : Map.of();
    List<Stage> dropped = graph.release(job);
    Delivery delivery = new Delivery(job, results, takeUpdates(job, failure == null), failure);
    ending.put(job.id, delivery);
    Event.Ending stageEnding = failure == null ? Event.Ending.STOPPED : Reporter.endingOf(failure);
    for (Stage stage : dropped) {
      runner.stop(stage, stageEnding, "its job has ended");
      stage.attempts.forEach(delivery::await);
    }
    if (delivery.awaitedAttempts == 0) {
      deliver(job.id);
    } else {
      int jobId = job.id;
      loop.runAfter(GRACE.toNanos(), () -> deliver(jobId));
    }
    return dropped;
  }

  /** Stops waiting for killed tasks. */
  void deliverAll() {
    List.copyOf(ending.keySet()).forEach(this::deliver);
  }

  /** A job that failed leaves the updates of a shared stage to the jobs that go on. */
  private static List<byte[]> takeUpdates(Job job, boolean succeeded) {
    List<byte[]> updates = new ArrayList<>();
    for (Stage stage : job.stages) {
      if (succeeded || !stage.isNeeded()) {
        updates.addAll(stage.takeUpdates());
      }
    }
    updates.removeIf(update -> update.length == 0);
    return updates;
  }

  private void deliver(int jobId) {
    Delivery delivery = ending.remove(jobId);
    if (delivery != null) {
      reporter.jobEnded(jobId, delivery.outcome.failure());
      delivery.recipient.complete(delivery.outcome);
    }
  }

  /** An outcome that is decided, and waits for the job's tasks to end. */
  private final class Delivery {
    final int jobId;
    final CompletableFuture<JobOutcome> recipient;
    final Map<Integer, byte[]> results;
    final JobOutcome outcome;
    int awaitedAttempts;

    Delivery(
        Job job, Map<Integer, byte[]> results, List<byte[]> updates, @Nullable Failure failure) {
      this.jobId = job.id;
      this.recipient = job.outcome;
      this.results = results;
      this.outcome = new JobOutcome(List.copyOf(results.values()), updates, failure);
    }

    void await(StageAttempt attempt) {
      awaitedAttempts++;
      attempt.whenGone(
          () -> {
            if (--awaitedAttempts == 0) {
              deliver(jobId);
            }
          });
    }
  }
}
