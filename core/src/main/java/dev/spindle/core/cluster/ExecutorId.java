package dev.spindle.core.cluster;

/** Names an executor. Numbers start at 1 and are never reused within a context. */
public record ExecutorId(int number) {
  /** The driver, as a holder of blocks. */
  public static final ExecutorId DRIVER = new ExecutorId(0);

  @Override
  public String toString() {
    return number == 0 ? "driver" : "executor " + number;
  }
}
