package dev.spindle.api.action;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.driver.Job;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaFutureAction;

/** The outcome of one or more jobs that run in the background. Thread-safe. */
final class FutureAction<T> implements JavaFutureAction<T> {
  private static final String CANCELLED = "its future was cancelled";

  private final CompletableFuture<T> outcome = new CompletableFuture<>();
  private final List<Job<?>> jobs = new CopyOnWriteArrayList<>();

  /** Makes the job part of this action. */
  <U> CompletableFuture<List<U>> track(Job<U> job) {
    jobs.add(job);
    if (outcome.isCancelled()) {
      job.cancel(CANCELLED);
    }
    return job.results();
  }

  /** Ends this action when {@code result} does. */
  FutureAction<T> endWith(CompletableFuture<T> result) {
    var unused =
        result.whenComplete(
            (value, failure) -> {
              if (failure == null) {
                outcome.complete(value);
              } else {
                outcome.completeExceptionally(SparkErrors.translateAsync(failure));
              }
            });
    return this;
  }

  @Override
  public List<Integer> jobIds() {
    return jobs.stream().map(Job::id).toList();
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    boolean cancelled = !outcome.isDone() && outcome.cancel(mayInterruptIfRunning);
    if (cancelled) {
      jobs.forEach(job -> job.cancel(CANCELLED));
    }
    return cancelled;
  }

  @Override
  public boolean isCancelled() {
    return outcome.isCancelled();
  }

  @Override
  public boolean isDone() {
    return outcome.isDone();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    return outcome.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return outcome.get(timeout, unit);
  }
}
