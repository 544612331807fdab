package dev.spindle.core.partition;

import dev.spindle.core.common.SpindleException;

/** A key cannot be grouped rightly. Another try would fail in the same way. */
public final class UnusableKeyException extends SpindleException {
  public UnusableKeyException(String message) {
    super(message);
  }
}
