package dev.spindle.core.event.console;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.event.advice.Advice;
import dev.spindle.core.event.advice.Advisor;
import dev.spindle.core.event.status.ApplicationStatus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.event.status.TaskTotals;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Totals over the life of a context. Only tasks that succeeded count. */
public final class RunSummary {
  /** After a shorter run, working out the advice would be a cost that one could notice. */
  private static final long ADVICE_AFTER_MILLIS = 10_000;

  private RunSummary() {}

  /** The totals if any job ran, and after a longer run a line for each piece of advice. */
  public static List<String> lines(StatusStore store) {
    ApplicationStatus application = store.application();
    List<String> lines = new ArrayList<>();
    if (application.jobs() > 0) {
      lines.add(describe(application));
      if (application.lastEventTime() - application.started().time() >= ADVICE_AFTER_MILLIS) {
        for (Advice advice : Advisor.advise(store)) {
          lines.add(ConsoleText.of("Advice: " + advice.title() + ". " + advice.remedy()));
        }
      }
    }
    return lines;
  }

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
