package org.apache.spark;

import org.jspecify.annotations.Nullable;

/**
 * A job failed or was cancelled, or the API was misused. It is checked, but is thrown without being
 * declared.
 */
public class SparkException extends Exception {
  public SparkException(String message) {
    super(message);
  }

  public SparkException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
