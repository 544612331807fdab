package dev.spindle.hdfs.eventlog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.event.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what {@link EventEncoder} writes. A missing field is zero or empty. */
final class EventDecoder {
  private static final Metric[] METRICS = Metric.values();

  private EventDecoder() {}

  /**
   * Returns null for an event of a later release.
   *
   * @throws IllegalArgumentException if the event makes no sense
   */
  static @Nullable Event decode(JsonNode json) {
    long time = json.path("time").asLong();
    int stage = json.path("stage").asInt();
    int stageAttempt = json.path("stageAttempt").asInt();
    int job = json.path("job").asInt();
    String name = json.path("name").asText();
    String failure = json.path("failure").textValue();
    ExecutorId executor = new ExecutorId(json.path("executor").asInt());
    return switch (json.path("event").asText()) {
      case "TaskStarted" -> new Event.TaskStarted(time, task(json, executor));
      case "TaskEnded" ->
          new Event.TaskEnded(
              time,
              json.path("startTime").asLong(),
              task(json, executor),
              ending(json),
              metrics(json),
              failure);
      case "TasksFolded" ->
          new Event.TasksFolded(
              stage,
              stageAttempt,
              executor,
              json.path("succeeded").asLong(),
              json.path("failed").asLong(),
              json.path("stopped").asLong(),
              json.path("busyMillis").asLong(),
              metrics(json));
      case "ApplicationStarted" ->
          new Event.ApplicationStarted(
              time,
              json.path("applicationId").asText(),
              name,
              json.path("user").asText(),
              json.path("version").asText(),
              texts(json.path("settings")),
              texts(json.path("environment")),
              texts(json.path("logLinks")));
      case "ApplicationEnded" -> new Event.ApplicationEnded(time);
      case "JobStarted" -> new Event.JobStarted(time, job, name, texts(json.path("properties")));
      case "JobEnded" -> new Event.JobEnded(time, job, ending(json), failure);
      case "StagePlanned" ->
          new Event.StagePlanned(
              job,
              stage,
              name,
              json.path("tasks").asInt(),
              list(json.path("rdds"), EventDecoder::rdd),
              json.path("result").asBoolean());
      case "StageStarted" ->
          new Event.StageStarted(time, stage, stageAttempt, name, json.path("tasks").asInt());
      case "StageEnded" -> new Event.StageEnded(time, stage, stageAttempt, ending(json), failure);
      case "ExecutorAdded" ->
          new Event.ExecutorAdded(
              time,
              new ExecutorInfo(
                  executor,
                  new NodeId(json.path("host").asText(), json.path("port").asInt()),
                  json.path("slots").asInt(),
                  json.path("rack").textValue(),
                  texts(json.path("logLinks"))));
      case "ExecutorRemoved" ->
          new Event.ExecutorRemoved(time, executor, json.path("reason").asText());
      case "BlockUpdated" ->
          new Event.BlockUpdated(
              executor,
              json.path("rdd").asInt(),
              json.path("partition").asInt(),
              json.path("memoryBytes").asLong(),
              json.path("diskBytes").asLong());
      case "RddUnpersisted" -> new Event.RddUnpersisted(json.path("rdd").asInt());
      case "QueryStarted" ->
          new Event.QueryStarted(
              time,
              json.path("query").asLong(),
              json.path("description").asText(),
              plan(json.path("plan")));
      case "QueryEnded" ->
          new Event.QueryEnded(
              time, json.path("query").asLong(), ending(json), failure, rows(json.path("rows")));
      default -> null;
    };
  }

  private static Event.Ending ending(JsonNode json) {
    return Event.Ending.valueOf(json.path("ending").asText());
  }

  private static Event.TaskInfo task(JsonNode json, ExecutorId executor) {
    return new Event.TaskInfo(
        json.path("task").asLong(),
        json.path("stage").asInt(),
        json.path("stageAttempt").asInt(),
        json.path("partition").asInt(),
        json.path("attempt").asInt(),
        json.path("speculative").asBoolean(),
        executor);
  }

  private static TaskMetrics metrics(JsonNode json) {
    TaskMetrics metrics = new TaskMetrics();
    JsonNode counts = json.path("metrics");
    for (Metric metric : METRICS) {
      metrics.add(metric, counts.path(metric.name()).asLong());
    }
    for (JsonNode note : json.path("notes")) {
      for (TaskNote.Kind kind : TaskNote.Kind.values()) {
        if (kind.name().equals(note.path("kind").asText())) {
          metrics.note(
              new TaskNote(kind, note.path("subject").asText(), note.path("amount").asLong()));
        }
      }
    }
    return metrics;
  }

  private static Event.RddInfo rdd(JsonNode json) {
    return new Event.RddInfo(
        json.path("id").asInt(),
        json.path("operation").asText(),
        json.path("location").asText(),
        json.path("name").textValue(),
        json.path("partitions").asInt(),
        json.path("storageLevel").textValue(),
        list(json.path("parents"), JsonNode::asInt),
        list(json.path("shuffleParents"), JsonNode::asInt),
        json.path("ofQuery").asBoolean());
  }

  /** Children come after their parents, so the plan is built from its end. */
  private static Event.PlanNode plan(JsonNode nodes) {
    Map<Integer, Event.PlanNode> built = new HashMap<>();
    Function<JsonNode, Event.PlanNode> byId =
        id ->
            Optional.ofNullable(built.get(id.asInt()))
                .orElseThrow(() -> new IllegalArgumentException("The plan lacks node " + id));
    for (int i = nodes.size() - 1; i >= 0; i--) {
      JsonNode node = nodes.path(i);
      int id = node.path("id").asInt();
      built.put(
          id,
          new Event.PlanNode(
              id,
              node.path("name").asText(),
              node.path("detail").asText(),
              list(node.path("children"), byId)));
    }
    return byId.apply(nodes.path(0).path("id"));
  }

  private static Map<Integer, Long> rows(JsonNode json) {
    Map<Integer, Long> rows = new TreeMap<>();
    json.properties()
        .forEach(node -> rows.put(Integer.valueOf(node.getKey()), node.getValue().asLong()));
    return Collections.unmodifiableMap(rows);
  }

  private static Map<String, String> texts(JsonNode json) {
    Map<String, String> texts = new TreeMap<>();
    json.properties().forEach(field -> texts.put(field.getKey(), field.getValue().asText()));
    return Collections.unmodifiableMap(texts);
  }

  private static <T> List<T> list(JsonNode array, Function<JsonNode, T> read) {
    List<T> elements = new ArrayList<>(array.size());
    array.forEach(element -> elements.add(read.apply(element)));
    return List.copyOf(elements);
  }
}
