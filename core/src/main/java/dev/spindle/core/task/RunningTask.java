package dev.spindle.core.task;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Unsized;
import dev.spindle.core.memory.TaskMemory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One attempt at one partition. Any thread may read it, abort it or add listeners. */
public final class RunningTask implements Unsized {
  private static final ThreadLocal<@Nullable RunningTask> CURRENT = new ThreadLocal<>();

  private final ExecutorCommand.LaunchTask launch;
  private final int partitionCount;
  private final Map<String, String> properties;
  private final TaskServices services;
  private final TaskMemory memory;
  private final TaskMetrics metrics = new TaskMetrics();
  private final TaskListeners listeners = new TaskListeners();
  private final List<BlockId> cachedBlocks = new ArrayList<>();
  private final CompletableFuture<TaskOutcome> abortedAs = new CompletableFuture<>();

  public RunningTask(
      ExecutorCommand.LaunchTask launch,
      int partitionCount,
      Map<String, String> properties,
      TaskServices services,
      TaskMemory memory) {
    this.launch = launch;
    this.partitionCount = partitionCount;
    this.properties = properties;
    this.services = services;
    this.memory = memory;
  }

  /** The task that this thread runs, or null on the driver and in threads that a task started. */
  public static @Nullable RunningTask current() {
    return CURRENT.get();
  }

  public static void setCurrent(@Nullable RunningTask task) {
    CURRENT.set(task);
  }

  /** Unique within the context, across all stages and attempts. */
  public long taskId() {
    return launch.taskId();
  }

  public int stageId() {
    return launch.stageId();
  }

  public int stageAttempt() {
    return launch.stageAttempt();
  }

  public int partition() {
    return launch.partition();
  }

  public int attemptNumber() {
    return launch.attemptNumber();
  }

  /** The number of partitions of the stage's last RDD. */
  public int partitionCount() {
    return partitionCount;
  }

  /** The local properties of the thread that submitted the job. */
  public Map<String, String> properties() {
    return properties;
  }

  public TaskServices services() {
    return services;
  }

  public Codecs codecs() {
    return services.codecs();
  }

  public TaskMemory memory() {
    return memory;
  }

  public TaskMetrics metrics() {
    return metrics;
  }

  public TaskListeners listeners() {
    return listeners;
  }

  /** The blocks that this task has cached, which the driver hears of if it succeeds. */
  public List<BlockId> cachedBlocks() {
    return cachedBlocks;
  }

  /** Returns if this attempt may commit its partition's output, and else aborts it. */
  public void requireCommitPermit() throws IOException {
    checkNotAborted();
    if (!services.link().mayCommit(taskId())) {
      throw abort(new TaskOutcome.CommitDenied());
    }
  }

  /**
   * Settles how the task ends, so that user code cannot hide it by catching the exception. The
   * first reason stands.
   *
   * @return an exception for the caller to throw
   */
  public TaskAbortedException abort(TaskOutcome outcome) {
    abortedAs.complete(outcome);
    return new TaskAbortedException(outcome.toString());
  }

  public @Nullable TaskOutcome abortedAs() {
    return abortedAs.getNow(null);
  }

  /** Completes if the task is aborted. Depend on it asynchronously, as the engine completes it. */
  public CompletionStage<TaskOutcome> whenAborted() {
    return abortedAs;
  }

  /** Sources call this at least once for each buffer of input, so that a killed task stops soon. */
  public void checkNotAborted() {
    TaskOutcome outcome = abortedAs.getNow(null);
    if (outcome != null) {
      throw abort(outcome);
    }
  }
}
