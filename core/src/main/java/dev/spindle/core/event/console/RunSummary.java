package dev.spindle.core.event.console;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.event.status.ApplicationStatus;
import dev.spindle.core.event.status.TaskTotals;
import java.util.Locale;

/** Totals over the life of a context. Only tasks that succeeded count. */
public final class RunSummary {
  private RunSummary() {}

  /** One line, in a fixed form that scripts may parse. */
  public static String describe(ApplicationStatus application) {
    TaskTotals tasks = application.tasks();
    return String.format(
        Locale.ROOT,
        "%d jobs, %d stages, %d tasks; read %s, shuffled %s (%s between nodes), spilled %s, wrote %s",
        application.jobs(),
        application.stages(),
        tasks.succeeded(),
        Sizes.format(tasks.get(Metric.INPUT_BYTES)),
        Sizes.format(tasks.get(Metric.SHUFFLE_WRITTEN_BYTES)),
        Sizes.format(tasks.get(Metric.SHUFFLE_REMOTE_BYTES)),
        Sizes.format(tasks.get(Metric.SPILLED_BYTES)),
        Sizes.format(tasks.get(Metric.OUTPUT_BYTES)));
  }
}
