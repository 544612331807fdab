package dev.spindle.hdfs.output;

/** A step that undoes work after a failure. */
@FunctionalInterface
public interface CleanUp {
  void run() throws Exception;

  /** Runs the step even if an interrupt was the failure, and never hides that failure. */
  static void after(Throwable failure, CleanUp step) {
    boolean interrupted = Thread.interrupted();
    try {
      step.run();
    } catch (Exception e) {
      failure.addSuppressed(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
