package dev.spindle.core.execution;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.MapStatus;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.codec.SlowValues;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.Evaluation;
import dev.spindle.core.lineage.StagePlan;
import dev.spindle.core.memory.TaskMemory;
import dev.spindle.core.memory.UnifiedMemoryManager;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.shuffle.IndexShuffleBlockResolver;
import dev.spindle.core.shuffle.ShuffleWriter;
import dev.spindle.core.storage.BlockManager;
import dev.spindle.core.storage.TaskResult;
import dev.spindle.core.task.Accumulable;
import dev.spindle.core.task.PartitionAction;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.TaskServices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs one task attempt and reports its end, exactly once. */
final class TaskRunner implements Runnable {
  private static final byte[] NOTHING = new byte[0];

  /** Loaded with this class, since it is needed when nothing can be loaded. */
  private static final TaskOutcome OUT_OF_MEMORY = TaskFailures.OUT_OF_MEMORY;

  private static final long REPORT_RETRY_NANOS = 100_000_000;

  /** The parts of an executor that its tasks run on. */
  record Environment(
      TaskServices services,
      UnifiedMemoryManager memory,
      BlockManager blocks,
      IndexShuffleBlockResolver shuffleFiles,
      JvmReadings jvm) {}

  private final ExecutorCommand.LaunchTask launch;
  private final LoadedStage stage;
  private final Environment environment;
  private final Consumer<ExecutorReport.TaskEnded> onEnd;
  private final List<Accumulable> accumulators = new ArrayList<>();
  private long startNanos;
  private TaskMetrics metrics = new TaskMetrics();
  private byte[] result = NOTHING;
  private @Nullable MapStatus mapStatus;

  // Guarded by this.
  private @Nullable Thread thread;
  private @Nullable RunningTask task;
  private TaskOutcome.@Nullable Killed killed;
  private boolean reported;

  TaskRunner(
      ExecutorCommand.LaunchTask launch,
      LoadedStage stage,
      Environment environment,
      Consumer<ExecutorReport.TaskEnded> onEnd) {
    this.launch = launch;
    this.stage = stage;
    this.environment = environment;
    this.onEnd = onEnd;
  }

  synchronized void kill(String reason, boolean interruptThread) {
    killed = new TaskOutcome.Killed(reason);
    if (task != null) {
      task.abort(killed);
    }
    if (interruptThread && thread != null) {
      thread.interrupt();
    }
  }

  /** Reports a failure now, since the task, or the one ahead of it in its slot, may never end. */
  synchronized void abandon(TaskOutcome.Failed failure) {
    report(failure, new TaskMetrics());
    kill("it was abandoned", true);
  }

  @Override
  public void run() {
    long pausedMillis = environment.jvm().pausedMillis();
    startNanos = System.nanoTime();
    TaskOutcome outcome = runCatching();
    metrics.add(Metric.RUN_NANOS, System.nanoTime() - startNanos);
    metrics.add(Metric.RESULT_BYTES, result.length);
    environment.jvm().addTo(metrics, pausedMillis);
    // Without the report the job would wait for ever, and other tasks may free some memory soon.
    while (true) {
      try {
        report(outcome, metrics);
        return;
      } catch (OutOfMemoryError e) {
        LockSupport.parkNanos(REPORT_RETRY_NANOS);
      }
    }
  }

  private TaskOutcome runCatching() {
    try (TaskMemory memory = environment.memory().startTask(environment.blocks()::evict)) {
      StageCode code = stage.code();
      RunningTask running =
          new RunningTask(
              launch, code.partitionCount(), code.properties(), environment.services(), memory);
      metrics = running.metrics();
      TaskOutcome outcome = runAsCurrent(running);
      metrics.add(Metric.PEAK_MEMORY_BYTES, memory.peakBytes());
      noteSlowValues();
      return outcome;
    } catch (OutOfMemoryError e) {
      return OUT_OF_MEMORY;
    } catch (Throwable e) {
      return new TaskOutcome.Failed(
          true,
          e.getClass().getName() + " outside the task's own code: " + e.getMessage(),
          NOTHING);
    }
  }

  private void noteSlowValues() {
    for (Map.Entry<String, Long> slow : SlowValues.take().entrySet()) {
      metrics.note(new TaskNote(TaskNote.Kind.SLOW_CLASS, slow.getKey(), slow.getValue()));
    }
  }

  private synchronized void report(TaskOutcome outcome, TaskMetrics counts) {
    if (!reported) {
      onEnd.accept(new ExecutorReport.TaskEnded(launch.taskId(), outcome, counts));
      reported = true;
    }
  }

  private TaskOutcome runAsCurrent(RunningTask running) {
    begin(running);
    RunningTask.setCurrent(running);
    Throwable failure = null;
    try {
      compute(running);
    } catch (Throwable e) {
      failure = e;
    }
    refuseInterrupts();
    failure = running.listeners().finish(failure);
    RunningTask.setCurrent(null);

    // After the listeners, which may still add to accumulators.
    byte[] updates = NOTHING;
    try {
      if (failure == null && !accumulators.isEmpty()) {
        updates =
            JavaSerialization.serialize(accumulators, "an accumulator", UnaryOperator.identity());
      }
    } catch (Throwable e) {
      failure = e;
    }
    BlockManager.Cached cached = environment.blocks().endTask(running, failure == null);
    if (failure == null) {
      return new TaskOutcome.Succeeded(
          result, mapStatus, updates, cached.blocks(), cached.replicas());
    }
    TaskOutcome aborted = running.abortedAs();
    return aborted != null ? aborted : TaskFailures.describe(failure);
  }

  private void compute(RunningTask running) throws Exception {
    running.checkNotAborted();
    StagePlan plan = stage.newPlan(accumulators);
    metrics.add(Metric.DESERIALIZE_NANOS, System.nanoTime() - startNanos);
    Cursor<Object> records =
        new Evaluation(
                plan,
                launch.input(),
                stage.code().mapLocations(),
                running,
                environment.blocks(),
                environment.shuffleFiles())
            .open();
    if (plan.goal() instanceof StagePlan.MapOutput output) {
      mapStatus =
          ShuffleWriter.write(
              records, output.shuffle(), output.mapSide(), environment.shuffleFiles(), running);
    } else {
      StagePlan.Result goal = (StagePlan.Result) plan.goal();
      Object value =
          Unchecked.<PartitionAction<Object, ?>>cast(goal.action()).run(records, running);
      Cursor<?> returned =
          value instanceof Cursor<?> many
              ? many
              : Cursor.of(Collections.singleton(value).iterator());
      result = TaskResult.deliver(returned, goal.route(), running).report();
    }
    // User code may have caught the exception of a failed fetch, and gone on with part of its
    // input.
    running.checkNotAborted();
  }

  private synchronized void begin(RunningTask running) {
    task = running;
    thread = Thread.currentThread();
    thread.setContextClassLoader(environment.services().classLoader());
    if (killed != null) {
      running.abort(killed);
    }
  }

  /** A late interrupt must not break the clean-up, the report, or the thread's next task. */
  private synchronized void refuseInterrupts() {
    thread = null;
    Thread.interrupted();
  }
}
