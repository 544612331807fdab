package dev.spindle.executor.launch;

import dev.spindle.executor.transport.OutOfMemory;

/** What an executor's exit code means. */
public final class ExitCodes {
  public static final int FINISHED = 0;
  public static final int FAILED = 1;
  public static final int OUT_OF_MEMORY = OutOfMemory.EXIT_CODE;
  public static final int DRIVER_LOST = 56;
  public static final int DISMISSED = 57;

  private static final int SIGKILL = 128 + 9;
  private static final int SIGTERM = 128 + 15;
  private static final int SIGABRT = 128 + 6;

  private ExitCodes() {}

  /** Completes a sentence that starts with the executor's name. */
  public static String describe(int code) {
    return switch (code) {
      case OUT_OF_MEMORY -> "ran out of memory; raise spark.executor.memory or use more partitions";
      case DRIVER_LOST ->
          "could not reach the driver; check spark.driver.host and any firewall between them";
      case DISMISSED -> "was dismissed by the driver";
      case SIGKILL -> "was killed (SIGKILL), by a person or because its machine ran out of memory";
      case SIGTERM -> "was told to end (SIGTERM)";
      case SIGABRT -> "crashed (SIGABRT); look for an hs_err file in its working directory";
      default -> "exited with code " + code;
    };
  }
}
