package dev.spindle.core.driver;

import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.event.console.ProgressDisplay;
import dev.spindle.core.scheduler.JobOutcome;
import dev.spindle.core.task.Accumulable;
import dev.spindle.core.task.Accumulators;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a job's outcome into what its caller gets. Runs user code, so never on the scheduler's
 * thread.
 */
record JobOutcomes(Accumulators accumulators, ClassLoader classLoader, ProgressDisplay progress) {
  /** Updates the accumulators, and then returns the tasks' reports or throws the job's failure. */
  List<byte[]> open(JobOutcome outcome) {
    progress.erase();
    for (byte[] updates : outcome.accumulatorUpdates()) {
      if (updates.length > 0) {
        Unchecked.<List<Accumulable>>cast(JavaSerialization.deserialize(updates, classLoader))
            .forEach(accumulators::merge);
      }
    }
    JobOutcome.Failure failure = outcome.failure();
    if (failure != null) {
      throw new JobFailedException(failure.message(), failure.cancelled(), causeOf(failure));
    }
    return outcome.results();
  }

  private @Nullable Throwable causeOf(JobOutcome.Failure failure) {
    if (failure.taskException().length == 0) {
      return failure.cause();
    }
    try {
      return (Throwable) JavaSerialization.deserialize(failure.taskException(), classLoader);
    } catch (RuntimeException | LinkageError e) {
      return null; // The message holds it as text.
    }
  }
}
