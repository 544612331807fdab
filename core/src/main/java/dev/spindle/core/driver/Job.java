package dev.spindle.core.driver;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.scheduler.JobHandle;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** A job that runs while its caller goes on. Thread-safe. */
public final class Job<U> {
  private final JobHandle handle;
  private final Codecs codecs;
  private final CompletableFuture<List<U>> results;

  Job(JobHandle handle, Codecs codecs, CompletableFuture<List<U>> results) {
    this.handle = handle;
    this.codecs = codecs;
    this.results = results;
  }

  public int id() {
    return handle.jobId();
  }

  /**
   * One result for each partition asked for, once accumulators are up to date; or a {@link
   * JobFailedException}.
   */
  public CompletableFuture<List<U>> results() {
    return results;
  }

  /** The results so far, by partition. */
  public Map<Integer, U> finishedResults() {
    Map<Integer, U> decoded = new TreeMap<>();
    handle
        .finishedResults()
        .join()
        .forEach(
            (partition, bytes) -> decoded.put(partition, Unchecked.cast(codecs.fromBytes(bytes))));
    return decoded;
  }

  public void cancel(String reason) {
    handle.cancel(reason);
  }
}
