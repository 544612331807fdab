package dev.spindle.core.driver;

import dev.spindle.core.common.SpindleException;
import org.jspecify.annotations.Nullable;

/** A job failed or was cancelled. The cause, if any, is what a task or the driver threw. */
public final class JobFailedException extends SpindleException {
  private final boolean cancelled;

  JobFailedException(String message, boolean cancelled, @Nullable Throwable cause) {
    super(message, cause);
    this.cancelled = cancelled;
  }

  public boolean wasCancelled() {
    return cancelled;
  }
}
