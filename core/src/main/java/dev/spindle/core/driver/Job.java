package dev.spindle.core.driver;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.scheduler.JobHandle;
import dev.spindle.core.scheduler.JobOutcome;
import dev.spindle.core.task.PartitionAction;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** A job that has been handed to the scheduler. Thread-safe. */
public final class Job<U> {
  /** Decodes some tasks' reports. */
  interface Reader<U> {
    List<U> read(JobResults results, List<byte[]> reports);
  }

  private final JobHandle handle;
  private final int[] partitions;
  private final JobResults stored;
  private final Reader<U> reader;
  private final JobOutcomes outcomes;
  private final CompletableFuture<List<U>> results = new CompletableFuture<>();

  /** Guarded by this. Null while the job's results are stored. */
  private @Nullable List<U> decoded;

  Job(
      JobHandle handle,
      int[] partitions,
      JobResults stored,
      Reader<U> reader,
      JobOutcomes outcomes) {
    this.handle = handle;
    this.partitions = partitions;
    this.stored = stored;
    this.reader = reader;
    this.outcomes = outcomes;
  }

  public int id() {
    return handle.jobId();
  }

  /**
   * What the job returns, once accumulators are up to date and checkpoints are saved; or a {@link
   * JobFailedException}.
   */
  public CompletableFuture<List<U>> results() {
    return results;
  }

  /** The results so far, by partition, of a job that has one for each. */
  public synchronized Map<Integer, U> finishedResults() {
    Map<Integer, U> byPartition = new TreeMap<>();
    if (decoded == null) {
      handle
          .finishedResults()
          .join()
          .forEach(
              (partition, report) ->
                  byPartition.put(partition, reader.read(stored, List.of(report)).get(0)));
    } else {
      for (int i = 0; i < decoded.size(); i++) {
        byPartition.put(partitions[i], decoded.get(i));
      }
    }
    return byPartition;
  }

  public void cancel(String reason) {
    handle.cancel(reason);
  }

  /** Waits for the job, and then saves the checkpoints that are due. An interrupt cancels it. */
  List<U> await(RDD<?> rdd, PartitionAction<?, ?> action) {
    try (stored) {
      List<U> all = decode(handle.outcome().get());
      rdd.saveMarkedCheckpoints();
      return all;
    } catch (InterruptedException e) {
      cancel("the thread that waited for it was interrupted");
      throw Unchecked.rethrow(e);
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    } finally {
      // Until now its shuffles, blocks and broadcasts must not be taken for garbage.
      Reference.reachabilityFence(rdd);
      Reference.reachabilityFence(action);
    }
  }

  /** Completes {@link #results} on one of the threads, which first runs {@code prepare}. */
  void awaitOn(
      ExecutorService threads, Runnable prepare, RDD<?> rdd, PartitionAction<?, ?> action) {
    Runnable finish =
        () -> {
          try {
            prepare.run();
            results.complete(await(rdd, action));
          } catch (Throwable e) {
            results.completeExceptionally(e);
          }
        };
    var unused = handle.outcome().thenRunAsync(finish, threads);
  }

  private synchronized List<U> decode(JobOutcome outcome) {
    decoded = List.of();
    try (stored) {
      decoded = reader.read(stored, outcomes.open(outcome));
      return decoded;
    }
  }
}
