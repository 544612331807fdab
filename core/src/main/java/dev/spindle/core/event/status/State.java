package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;

/** How far a job, a stage attempt, a task or a query has come. */
public enum State {
  /** A stage that waits for its parents. */
  PENDING,
  RUNNING,
  SUCCEEDED,
  FAILED,
  /** Cancelled or killed. */
  STOPPED,
  /** A stage whose jobs ended without running it. */
  SKIPPED;

  static State of(Event.Ending ending) {
    if (ending == Event.Ending.SUCCEEDED) {
      return SUCCEEDED;
    }
    return ending == Event.Ending.FAILED ? FAILED : STOPPED;
  }
}
