package dev.spindle.core.event;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.common.Sizes;
import java.util.Locale;

/** Totals over the life of a context. Only tasks that succeeded count. Thread-safe. */
public final class RunSummary implements EventListener {
  private final TaskMetrics totals = new TaskMetrics();
  private long jobs;
  private long stages;
  private long tasks;

  @Override
  public boolean runsInline() {
    return true;
  }

  @Override
  public synchronized void onEvent(Event event) {
    if (event instanceof Event.TaskEnded ended && ended.ending() == Event.Ending.SUCCEEDED) {
      tasks++;
      totals.addAll(ended.metrics());
    } else if (event instanceof Event.StageStarted started && started.attempt() == 0) {
      stages++;
    } else if (event instanceof Event.JobStarted) {
      jobs++;
    }
  }

  /** One line, in a fixed form that scripts may parse. */
  public synchronized String describe() {
    return String.format(
        Locale.ROOT,
        "%d jobs, %d stages, %d tasks; read %s, shuffled %s (%s between nodes), spilled %s, wrote %s",
        jobs,
        stages,
        tasks,
        total(Metric.INPUT_BYTES),
        total(Metric.SHUFFLE_WRITTEN_BYTES),
        total(Metric.SHUFFLE_REMOTE_BYTES),
        total(Metric.SPILLED_BYTES),
        total(Metric.OUTPUT_BYTES));
  }

  private String total(Metric metric) {
    return Sizes.format(totals.get(metric));
  }

  public synchronized boolean sawAJob() {
    return jobs > 0;
  }
}
