package dev.spindle.executor.transport;

import io.grpc.Status;
import java.util.Objects;

/** Failures as gRPC carries them and as people read them. */
public final class Statuses {
  /** A status travels in a header of 8 KiB, where one character may take nine bytes. */
  private static final int MAX_DESCRIPTION_CHARS = 600;

  private Statuses() {}

  public static RuntimeException failure(Status status, String description) {
    return status
        .withDescription(
            description.substring(0, Math.min(description.length(), MAX_DESCRIPTION_CHARS)))
        .asRuntimeException();
  }

  public static String describe(Status status) {
    String description =
        Objects.requireNonNullElse(status.getDescription(), status.getCode().name());
    String firstLine = description.lines().findFirst().orElse("");
    Throwable cause = status.getCause();
    return cause == null
        ? firstLine
        : firstLine + ": " + Objects.requireNonNullElse(cause.getMessage(), cause);
  }
}
