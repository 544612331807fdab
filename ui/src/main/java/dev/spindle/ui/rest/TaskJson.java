package dev.spindle.ui.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.State;
import dev.spindle.core.event.status.TaskStatus;
import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Refusal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** Describes the tasks that are kept of a stage attempt. */
record TaskJson(ExecutorJson executors) {
  private static final int PAGE_LENGTH = 20;
  private static final String QUANTILES = "0.05,0.25,0.5,0.75,0.95";

  List<ObjectNode> list(StageDetail stage, Call call) {
    List<String> states =
        call.choices("status", "RUNNING", "SUCCESS", "FAILED", "KILLED", "UNKNOWN");
    Comparator<TaskStatus> byRunTime = Comparator.comparingLong(task -> task.get(Metric.RUN_NANOS));
    Comparator<TaskStatus> order =
        switch (call.choices(
                "sortBy", "ID", "RUNTIME", "INCREASING_RUNTIME", "-RUNTIME", "DECREASING_RUNTIME")
            .get(0)) {
          case "ID" -> Comparator.comparingLong(TaskStatus::taskId);
          case "RUNTIME", "INCREASING_RUNTIME" -> byRunTime;
          default -> byRunTime.reversed();
        };
    return stage.tasks().stream()
        .filter(task -> states.contains(stateOf(task)))
        .sorted(order)
        .skip(call.count("offset", 0))
        .limit(call.count("length", PAGE_LENGTH))
        .map(this::describe)
        .toList();
  }

  ObjectNode describe(TaskStatus task) {
    ObjectNode node =
        Nodes.object()
            .put("taskId", task.taskId())
            .put("index", task.partition())
            .put("attempt", task.attempt())
            .put("partitionId", task.partition())
            .put("executorId", executors.idOf(task.executor()))
            .put("status", stateOf(task))
            .put("speculative", task.speculative());
    Nodes.putTime(node, "launchTime", task.startTime());
    Nodes.putUnlessNull(node, "errorMessage", task.failure());
    executors
        .find(task.executor())
        .ifPresent(
            executor ->
                node.put("host", executor.host()).putPOJO("executorLogs", executor.logLinks()));
    if (task.state() != State.RUNNING) {
      ObjectNode metrics = node.put("duration", duration(task)).putObject("taskMetrics");
      Figure.ALL.forEach(
          figure -> figure.placeIn(metrics).put(figure.taskField(), figure.of(task.metrics())));
    }
    return node;
  }

  static ObjectNode summary(StageDetail stage, Call call) {
    List<Double> quantiles =
        Arrays.stream(call.parameter("quantiles").orElse(QUANTILES).split(","))
            .map(TaskJson::parseQuantile)
            .toList();
    List<TaskStatus> tasks =
        stage.tasks().stream().filter(task -> task.state() == State.SUCCEEDED).toList();
    if (tasks.isEmpty()) {
      throw Refusal.notFound("No task of this stage attempt has succeeded.");
    }
    ObjectNode node =
        Nodes.object()
            .putPOJO("quantiles", quantiles)
            .put("tasksSampled", stage.sampled())
            .putPOJO("duration", at(quantiles, tasks, TaskJson::duration));
    for (Figure figure : Figure.ALL) {
      figure
          .placeIn(node)
          .putPOJO(figure.summaryField(), at(quantiles, tasks, task -> figure.of(task.metrics())));
    }
    return node;
  }

  private static List<Double> at(
      List<Double> quantiles, List<TaskStatus> tasks, ToLongFunction<TaskStatus> measure) {
    long[] sorted = tasks.stream().mapToLong(measure).sorted().toArray();
    return quantiles.stream()
        .map(
            quantile ->
                (double) sorted[Math.min(sorted.length - 1, (int) (quantile * sorted.length))])
        .toList();
  }

  private static double parseQuantile(String text) {
    if (!text.strip().matches("0?\\.[0-9]+|0|1(\\.0+)?")) {
      throw Refusal.badRequest(
          "'%s' is not a quantile; expected a number from 0 to 1.".formatted(text));
    }
    return Double.parseDouble(text);
  }

  private static long duration(TaskStatus task) {
    return task.endTime() - task.startTime();
  }

  private static String stateOf(TaskStatus task) {
    return switch (task.state()) {
      case SUCCEEDED -> "SUCCESS";
      case STOPPED -> "KILLED";
      default -> task.state().name();
    };
  }
}
