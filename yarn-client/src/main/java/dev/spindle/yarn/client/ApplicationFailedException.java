package dev.spindle.yarn.client;

/**
 * An application in cluster mode has failed or was killed. The message holds YARN's diagnostics.
 */
public final class ApplicationFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int exitStatus;

  ApplicationFailedException(String message, int exitStatus) {
    super(message);
    this.exitStatus = exitStatus;
  }

  /** The status with which the driver exited, or 1 if it was ended from outside. */
  public int exitStatus() {
    return exitStatus;
  }
}
