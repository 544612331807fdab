package org.apache.spark.util;

import java.util.EventListener;
import org.apache.spark.TaskContext;

/** Called when a task is told to stop. */
@FunctionalInterface
public interface TaskInterruptListener extends EventListener {
  void onTaskInterrupted(TaskContext context, String reason);
}
