package dev.spindle.core.common;

import org.jspecify.annotations.Nullable;

/**
 * A failure whose message is complete for the user: it names the cause and, where there is one, the
 * remedy. Commands print it without a stack trace.
 */
public class SpindleException extends RuntimeException {
  public SpindleException(String message) {
    super(message);
  }

  public SpindleException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
