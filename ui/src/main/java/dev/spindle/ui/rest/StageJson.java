package dev.spindle.ui.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.event.status.TaskTotals;
import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Refusal;
import java.util.Comparator;
import java.util.List;

/** Describes stage attempts. */
record StageJson(StatusStore status, ExecutorJson executors) {
  List<ObjectNode> all(Call call) {
    List<String> states =
        call.choices("status", "ACTIVE", "COMPLETE", "PENDING", "FAILED", "SKIPPED");
    return status.stages().stream()
        .filter(stage -> states.contains(stateOf(stage)))
        .sorted(
            Comparator.comparingInt(StageStatus::stageId)
                .thenComparingInt(StageStatus::attempt)
                .reversed())
        .map(stage -> describe(stage, call, false))
        .toList();
  }

  List<ObjectNode> attempts(int stageId, Call call) {
    List<ObjectNode> attempts =
        status.stages().stream()
            .filter(stage -> stage.stageId() == stageId)
            .map(stage -> describe(stage, call, true))
            .toList();
    if (attempts.isEmpty()) {
      throw Refusal.unknown("stage " + stageId);
    }
    return attempts;
  }

  ObjectNode describe(StageStatus stage, Call call, boolean detailsByDefault) {
    TaskTotals tasks = stage.tasks();
    ObjectNode node =
        Nodes.object()
            .put("status", stateOf(stage))
            .put("stageId", stage.stageId())
            .put("attemptId", stage.attempt())
            .put("name", stage.name())
            .put("numTasks", stage.taskCount())
            .put("numActiveTasks", tasks.running())
            .put("numCompleteTasks", tasks.succeeded())
            .put("numFailedTasks", tasks.failed())
            .put("numKilledTasks", tasks.stopped())
            .put("numCompletedIndices", Math.min(stage.taskCount(), tasks.succeeded()))
            .putPOJO(
                "rddIds",
                stage.rdds().stream()
                    .map(Event.RddInfo::id)
                    .sorted(Comparator.reverseOrder())
                    .toList());
    Nodes.putTime(node, "submissionTime", stage.startTime());
    Nodes.putTime(node, "completionTime", stage.endTime());
    Nodes.putUnlessNull(node, "failureReason", stage.failure());
    Figure.ALL.forEach(figure -> node.put(figure.stageField(), figure.of(tasks.metrics())));
    if (call.parameter("details").map(Boolean::parseBoolean).orElse(detailsByDefault)) {
      status
          .stageDetail(stage.stageId(), stage.attempt())
          .ifPresent(detail -> addDetail(detail, node));
    }
    return node;
  }

  private void addDetail(StageDetail detail, ObjectNode node) {
    TaskJson json = new TaskJson(executors);
    ObjectNode tasks = node.put("tasksSampled", detail.sampled()).putObject("tasks");
    detail.tasks().forEach(task -> tasks.set(Long.toString(task.taskId()), json.describe(task)));
    ObjectNode byExecutor = node.putObject("executorSummary");
    detail
        .byExecutor()
        .forEach((number, totals) -> byExecutor.set(executors.idOf(number), share(totals)));
  }

  private static ObjectNode share(TaskTotals totals) {
    return Nodes.object()
        .put("taskTime", totals.busyMillis())
        .put("failedTasks", totals.failed())
        .put("succeededTasks", totals.succeeded())
        .put("killedTasks", totals.stopped())
        .put("inputBytes", totals.get(Metric.INPUT_BYTES))
        .put("inputRecords", totals.get(Metric.INPUT_RECORDS))
        .put("outputBytes", totals.get(Metric.OUTPUT_BYTES))
        .put("outputRecords", totals.get(Metric.OUTPUT_RECORDS))
        .put("shuffleRead", totals.shuffleReadBytes())
        .put("shuffleReadRecords", totals.get(Metric.SHUFFLE_READ_RECORDS))
        .put("shuffleWrite", totals.get(Metric.SHUFFLE_WRITTEN_BYTES))
        .put("shuffleWriteRecords", totals.get(Metric.SHUFFLE_WRITTEN_RECORDS))
        .put("memoryBytesSpilled", totals.get(Metric.SPILLED_BYTES))
        .put("diskBytesSpilled", totals.get(Metric.SPILLED_BYTES));
  }

  private static String stateOf(StageStatus stage) {
    return switch (stage.state()) {
      case RUNNING -> "ACTIVE";
      case SUCCEEDED -> "COMPLETE";
      case FAILED, STOPPED -> "FAILED";
      case PENDING, SKIPPED -> stage.state().name();
    };
  }
}
