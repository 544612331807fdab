package dev.spindle.ui.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spindle.core.cluster.Metric;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;

/**
 * A measure of tasks, under the three names that Spark has for it.
 *
 * @param stageField among a stage's totals
 * @param group the object that holds it among a task's metrics or a summary, or "" for none
 */
record Figure(
    String stageField,
    String group,
    String taskField,
    String summaryField,
    ToLongFunction<Map<Metric, Long>> measure) {
  static final List<Figure> ALL =
      List.of(
          plain("executorDeserializeTime", millis(Metric.DESERIALIZE_NANOS)),
          plain("executorRunTime", millis(Metric.RUN_NANOS)),
          plain("executorCpuTime", sum(Metric.CPU_NANOS)),
          plain("resultSize", sum(Metric.RESULT_BYTES)),
          plain("jvmGcTime", sum(Metric.GC_MILLIS)),
          // Records take the same room in memory as in a spill file before its compression.
          plain("memoryBytesSpilled", sum(Metric.SPILLED_BYTES)),
          plain("diskBytesSpilled", sum(Metric.SPILLED_BYTES)),
          plain("peakExecutionMemory", sum(Metric.PEAK_MEMORY_BYTES)),
          new Figure(
              "inputBytes", "inputMetrics", "bytesRead", "bytesRead", sum(Metric.INPUT_BYTES)),
          new Figure(
              "inputRecords",
              "inputMetrics",
              "recordsRead",
              "recordsRead",
              sum(Metric.INPUT_RECORDS)),
          new Figure(
              "outputBytes",
              "outputMetrics",
              "bytesWritten",
              "bytesWritten",
              sum(Metric.OUTPUT_BYTES)),
          new Figure(
              "outputRecords",
              "outputMetrics",
              "recordsWritten",
              "recordsWritten",
              sum(Metric.OUTPUT_RECORDS)),
          read(
              "shuffleFetchWaitTime",
              "fetchWaitTime",
              "fetchWaitTime",
              millis(Metric.SHUFFLE_WAIT_NANOS)),
          read(
              "shuffleRemoteBytesRead",
              "remoteBytesRead",
              "remoteBytesRead",
              sum(Metric.SHUFFLE_REMOTE_BYTES)),
          read(
              "shuffleLocalBytesRead",
              "localBytesRead",
              "localBytesRead",
              sum(Metric.SHUFFLE_LOCAL_BYTES)),
          read(
              "shuffleReadBytes",
              "readBytes",
              "readBytes",
              sum(Metric.SHUFFLE_LOCAL_BYTES, Metric.SHUFFLE_REMOTE_BYTES)),
          read(
              "shuffleReadRecords", "recordsRead", "readRecords", sum(Metric.SHUFFLE_READ_RECORDS)),
          new Figure(
              "shuffleWriteBytes",
              "shuffleWriteMetrics",
              "bytesWritten",
              "writeBytes",
              sum(Metric.SHUFFLE_WRITTEN_BYTES)),
          new Figure(
              "shuffleWriteRecords",
              "shuffleWriteMetrics",
              "recordsWritten",
              "writeRecords",
              sum(Metric.SHUFFLE_WRITTEN_RECORDS)));

  long of(Map<Metric, Long> metrics) {
    return measure.applyAsLong(metrics);
  }

  ObjectNode placeIn(ObjectNode metrics) {
    return group.isEmpty() ? metrics : metrics.withObjectProperty(group);
  }

  private static Figure plain(String name, ToLongFunction<Map<Metric, Long>> measure) {
    return new Figure(name, "", name, name, measure);
  }

  private static Figure read(
      String stageField,
      String taskField,
      String summaryField,
      ToLongFunction<Map<Metric, Long>> measure) {
    return new Figure(stageField, "shuffleReadMetrics", taskField, summaryField, measure);
  }

  private static ToLongFunction<Map<Metric, Long>> sum(Metric... parts) {
    return metrics -> Arrays.stream(parts).mapToLong(part -> metrics.getOrDefault(part, 0L)).sum();
  }

  private static ToLongFunction<Map<Metric, Long>> millis(Metric nanos) {
    return metrics -> TimeUnit.NANOSECONDS.toMillis(metrics.getOrDefault(nanos, 0L));
  }
}
