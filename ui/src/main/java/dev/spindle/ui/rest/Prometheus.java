package dev.spindle.ui.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.ApplicationStatus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.event.status.TaskTotals;
import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Refusal;
import dev.spindle.ui.http.Reply;
import dev.spindle.ui.http.Site;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Answers what follows {@code /metrics}, in Prometheus's text format. */
public record Prometheus(StatusStore status) implements Site {
  private static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  /** Spark's names for executors' metrics: a field of their JSON, and then its unit. */
  private static final List<String> EXECUTOR_METRICS =
      List.of(
          "rddBlocks",
          "memoryUsed_bytes",
          "diskUsed_bytes",
          "totalCores",
          "maxTasks",
          "activeTasks",
          "failedTasks_total",
          "completedTasks_total",
          "totalTasks_total",
          "totalDuration_seconds_total",
          "totalGCTime_seconds_total",
          "totalInputBytes_bytes_total",
          "totalShuffleRead_bytes_total",
          "totalShuffleWrite_bytes_total",
          "JVMHeapMemory_bytes");

  @Override
  public Reply answer(Call call) {
    ApplicationStatus application = status.application();
    Exposition text = new Exposition(application.started());
    switch (call.shape()) {
      case "" -> {
        addApplication(application, text);
        addExecutors(text);
      }
      case "prometheus" -> addApplication(application, text);
      case "executors/prometheus" -> addExecutors(text);
      default -> throw Refusal.noSuchPage();
    }
    return Reply.of(CONTENT_TYPE, text.lines.toString().getBytes(StandardCharsets.UTF_8));
  }

  private void addApplication(ApplicationStatus application, Exposition text) {
    TaskTotals tasks = application.tasks();
    text.single("spindle_slots", application.slots());
    text.single("spindle_running_jobs", status.activeJobIds().size());
    text.single("spindle_running_stages", status.activeStageIds().size());
    text.single("spindle_running_tasks", tasks.running());
    text.byOutcome(
        "spindle_jobs_total",
        application.succeededJobs(),
        application.failedJobs(),
        application.stoppedJobs());
    text.byOutcome("spindle_tasks_total", tasks.succeeded(), tasks.failed(), tasks.stopped());
    text.single("spindle_task_seconds_total", tasks.busyMillis());
    text.single("spindle_gc_seconds_total", tasks.get(Metric.GC_MILLIS));
    text.single("spindle_input_bytes_total", tasks.get(Metric.INPUT_BYTES));
    text.single("spindle_output_bytes_total", tasks.get(Metric.OUTPUT_BYTES));
    text.single("spindle_shuffle_read_bytes_total", tasks.shuffleReadBytes());
    text.single("spindle_shuffle_written_bytes_total", tasks.get(Metric.SHUFFLE_WRITTEN_BYTES));
    text.single("spindle_spilled_bytes_total", tasks.get(Metric.SPILLED_BYTES));
  }

  private void addExecutors(Exposition text) {
    List<ObjectNode> executors = new ExecutorJson(status).alive();
    for (String metric : EXECUTOR_METRICS) {
      String name = "metrics_executor_" + metric;
      String field = metric.replaceFirst("_.*", "");
      text.declare(name);
      for (ObjectNode executor : executors) {
        text.sample(
            name,
            label("executor_id", executor.get("id").asText()),
            executor.findPath(field).asLong());
      }
    }
  }

  private static String label(String name, String value) {
    String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    return "," + name + "=\"" + escaped + "\"";
  }

  /** A metric in seconds is given in milliseconds. */
  private static final class Exposition {
    private final StringBuilder lines = new StringBuilder();
    private final String commonLabels;

    Exposition(Event.ApplicationStarted application) {
      commonLabels =
          label("application_id", application.applicationId()).substring(1)
              + label("application_name", application.name());
    }

    void single(String name, long value) {
      declare(name);
      sample(name, "", value);
    }

    void byOutcome(String name, long succeeded, long failed, long stopped) {
      declare(name);
      sample(name, label("outcome", "succeeded"), succeeded);
      sample(name, label("outcome", "failed"), failed);
      sample(name, label("outcome", "stopped"), stopped);
    }

    void declare(String name) {
      lines
          .append("# TYPE ")
          .append(name)
          .append(name.endsWith("_total") ? " counter\n" : " gauge\n");
    }

    void sample(String name, String labels, long value) {
      BigDecimal number = BigDecimal.valueOf(value, name.contains("_seconds") ? 3 : 0);
      lines.append("%s{%s%s} %s\n".formatted(name, commonLabels, labels, number.toPlainString()));
    }
  }
}
