package dev.spindle.core.execution;

import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.codec.NotSerializableFailure;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.lineage.CallSite;
import dev.spindle.core.storage.StorageSettings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Describes a task's exception to the driver. */
final class TaskFailures {
  private static final int MAX_CAUSES = 5;
  private static final int MAX_FRAMES = 6;
  private static final int MAX_MESSAGE_CHARS = 2_000;

  private static final String MORE_MEMORY =
      "The heap is "
          + Sizes.format(Runtime.getRuntime().maxMemory())
          + ". Raise --executor-memory (--driver-memory in local mode), or keep single records and whatever the task holds smaller.";

  /** Made in advance, while there is memory. */
  static final TaskOutcome.Failed OUT_OF_MEMORY =
      new TaskOutcome.Failed(true, "It ran out of memory. " + MORE_MEMORY, new byte[0]);

  static final TaskOutcome.Failed THRASHING =
      new TaskOutcome.Failed(
          false,
          "It ran out of memory: the JVM did little but collect garbage for as long as "
              + StorageSettings.THRASH_TIMEOUT.key()
              + " allows. "
              + MORE_MEMORY,
          new byte[0]);

  private TaskFailures() {}

  static TaskOutcome.Failed describe(Throwable failure) {
    boolean sureToRecur =
        failure instanceof NotSerializableFailure
            || (failure instanceof SpindleException && !hasCause(failure, IOException.class));
    return new TaskOutcome.Failed(!sureToRecur, text(failure), serializeIfPossible(failure));
  }

  private static String text(Throwable failure) {
    StringBuilder text = new StringBuilder();
    for (Throwable link : chain(failure)) {
      String headline =
          link instanceof SpindleException ? String.valueOf(link.getMessage()) : link.toString();
      text.append(text.isEmpty() ? "" : "\nCaused by: ");
      text.append(
          headline.length() > MAX_MESSAGE_CHARS
              ? headline.substring(0, MAX_MESSAGE_CHARS) + "..."
              : headline);
      framesWorthShowing(link).forEach(frame -> text.append("\n\tat ").append(frame));
      if (link instanceof SpindleException) {
        break; // Its message already tells what its causes would.
      }
    }
    if (hasCause(failure, OutOfMemoryError.class)) {
      text.append("\n").append(MORE_MEMORY);
    }
    return text.toString();
  }

  /**
   * The user's frames, or the first few of any where the user has none and the message is not ours.
   */
  private static List<String> framesWorthShowing(Throwable link) {
    List<StackTraceElement> frames = Arrays.asList(link.getStackTrace());
    List<StackTraceElement> users =
        frames.stream()
            .filter(
                frame ->
                    frame.getModuleName() == null
                        && !frame.getClassName().contains("$$Lambda")
                        && !CallSite.isEngineClass(frame.getClassName()))
            .toList();
    List<StackTraceElement> shown =
        users.isEmpty() && !(link instanceof SpindleException) ? frames : users;
    return shown.stream()
        .limit(MAX_FRAMES)
        .map(
            frame ->
                "%s.%s(%s:%s)"
                    .formatted(
                        frame.getClassName(),
                        frame.getMethodName(),
                        frame.getFileName(),
                        frame.getLineNumber()))
        .toList();
  }

  private static boolean hasCause(Throwable failure, Class<?> type) {
    return chain(failure).stream().anyMatch(type::isInstance);
  }

  private static List<Throwable> chain(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .toList();
  }

  private static byte[] serializeIfPossible(Throwable failure) {
    try {
      return JavaSerialization.serialize(failure);
    } catch (RuntimeException | StackOverflowError e) {
      return new byte[0]; // The text still arrives.
    }
  }
}
