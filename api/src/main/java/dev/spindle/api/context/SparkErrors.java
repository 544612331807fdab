package dev.spindle.api.context;

import dev.spindle.core.codec.NotSerializableFailure;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.JobFailedException;
import dev.spindle.core.task.RunningTask;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.apache.spark.SparkException;

/** Turns the engine's failures into the exceptions that Spark programs catch. */
public final class SparkErrors {
  private SparkErrors() {}

  /** Runs the work, and throws what it throws, translated and undeclared. */
  public static <T> T translating(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception e) {
      throw Unchecked.rethrow(translate(e));
    }
  }

  public static Exception translate(Throwable failure) {
    Throwable cause = failure.getCause();
    if (failure instanceof NotSerializableFailure) {
      return new SparkException("Task not serializable: " + failure.getMessage(), cause);
    }
    if (failure instanceof JobFailedException) {
      return new SparkException(String.valueOf(failure.getMessage()), cause);
    }
    return failure instanceof Exception exception
        ? exception
        : new SparkException(failure.toString(), failure);
  }

  /** Translates what a future has failed with. */
  public static Exception translateAsync(Throwable failure) {
    Throwable cause = failure.getCause();
    return translate(
        cause != null
                && (failure instanceof CompletionException || failure instanceof ExecutionException)
            ? cause
            : failure);
  }

  /**
   * Throws a {@link SparkException}, undeclared. Callers throw the result, to tell the compiler.
   */
  public static RuntimeException fail(String message) {
    throw Unchecked.rethrow(new SparkException(message));
  }

  public static RuntimeException usedInTask(String what) {
    throw fail(
        what
            + " was used inside a task. Only the driver can make RDDs and run jobs. Use a join instead, or collect the other data and broadcast it.");
  }

  public static void refuseInTask(String what) {
    if (RunningTask.current() != null) {
      throw usedInTask(what);
    }
  }
}
