package org.apache.spark;

import dev.spindle.api.context.ActiveContext;
import dev.spindle.core.task.RunningTask;
import java.io.File;
import java.nio.file.Path;

/**
 * Finds the files that were added to the context. Call it on the driver, or on a task's own thread.
 */
public final class SparkFiles {
  private SparkFiles() {}

  /** Returns the absolute path of the local copy. */
  public static String get(String fileName) {
    return new File(getRootDirectory(), fileName).getAbsolutePath();
  }

  public static String getRootDirectory() {
    RunningTask task = RunningTask.current();
    Path root =
        task != null
            ? task.services().filesRoot()
            : ActiveContext.get()
                .orElseThrow(
                    () ->
                        new IllegalStateException(
                            "SparkFiles works only while a context is open, on the driver or on a task's own thread."))
                .driver()
                .files()
                .root();
    return root.toAbsolutePath().toString();
  }
}
