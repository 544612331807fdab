package dev.spindle.executor.logging;

import dev.spindle.core.task.RunningTask;
import java.util.HashMap;
import java.util.Map;
import org.apache.logging.log4j.core.util.ContextDataProvider;
import org.jspecify.annotations.Nullable;

/**
 * Gives each log line its application, stage and task. Log4j asks when a line is logged, so a task
 * that logs nothing pays nothing.
 */
public final class LogContext implements ContextDataProvider {
  /** Local properties with this prefix are part of their tasks' context. */
  private static final String PROPERTY_PREFIX = "mdc.";

  private static volatile @Nullable String application =
      applicationOf(System.getenv("CONTAINER_ID"));

  public static void setApplication(String applicationId) {
    application = applicationId;
  }

  @Override
  public Map<String, String> supplyContextData() {
    Map<String, String> context = new HashMap<>();
    String known = application;
    if (known != null) {
      context.put("application", known);
    }
    RunningTask task = RunningTask.current();
    if (task != null) {
      context.put("stage", Integer.toString(task.stageId()));
      context.put("partition", Integer.toString(task.partition()));
      context.put("task", Long.toString(task.taskId()));
      for (Map.Entry<String, String> property : task.properties().entrySet()) {
        if (property.getKey().startsWith(PROPERTY_PREFIX)) {
          context.put(property.getKey(), property.getValue());
        }
      }
    }
    return context;
  }

  /**
   * A container's id ends with the cluster's time stamp, the application, its attempt and a count.
   */
  static @Nullable String applicationOf(@Nullable String containerId) {
    String[] parts = containerId == null ? new String[0] : containerId.split("_", -1);
    return parts.length < 5
        ? null
        : String.join("_", "application", parts[parts.length - 4], parts[parts.length - 3]);
  }
}
