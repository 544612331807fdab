package dev.spindle.core.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunSummaryTest {
  @Test
  void describesTheTasksThatSucceededInOneLine() {
    TaskMetrics metrics = new TaskMetrics();
    metrics.add(Metric.INPUT_BYTES, 6 << 20);
    metrics.add(Metric.SHUFFLE_WRITTEN_BYTES, 615 << 10);
    metrics.add(Metric.SHUFFLE_REMOTE_BYTES, 300 << 10);
    metrics.add(Metric.OUTPUT_BYTES, 1536);
    Event.TaskInfo task = new Event.TaskInfo(0, 0, 0, 0, new ExecutorId(1));
    RunSummary summary = new RunSummary();

    Stream.of(
            new Event.JobStarted(0, 0, "save", null, Set.of()),
            new Event.StageStarted(0, 0, 0, "save", 2),
            new Event.TaskEnded(0, task, Event.Ending.SUCCEEDED, metrics),
            new Event.TaskEnded(0, task, Event.Ending.FAILED, metrics),
            new Event.StageStarted(0, 0, 1, "save", 1),
            new Event.TaskEnded(0, task, Event.Ending.SUCCEEDED, metrics))
        .forEach(summary::onEvent);

    assertThat(summary.describe())
        .isEqualTo(
            "1 jobs, 1 stages, 2 tasks; read 12.0 MiB, shuffled 1.2 MiB (600.0 KiB between nodes),"
                + " spilled 0 B, wrote 3.0 KiB");
  }
}
