package dev.spindle.core.task;

/** Unwinds a task that must stop through no fault of its own. The task has recorded why. */
public final class TaskAbortedException extends RuntimeException {
  TaskAbortedException(String message) {
    super(message, null, /* enableSuppression= */ true, /* writableStackTrace= */ false);
  }
}
