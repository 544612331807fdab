package dev.spindle.hdfs.eventlog;

import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.event.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes events in the log's format. {@link EventDecoder} is its mirror. */
final class EventEncoder {
  static final String FORMAT = "spindle-events";
  static final int VERSION = 1;

  private static final Metric[] METRICS = Metric.values();

  private final JsonLines json;

  EventEncoder(JsonLines json) {
    this.json = json;
  }

  void writeHeader() {
    json.open('{').put("format", FORMAT).put("version", VERSION).endLine();
  }

  void write(Event event) {
    if (event instanceof Event.TaskEnded ended) {
      begin("TaskEnded").put("time", ended.time()).put("startTime", ended.startTime());
      task(ended.task());
      ending(ended.ending(), ended.failure());
      metrics(ended.metrics());
    } else if (event instanceof Event.TaskStarted started) {
      begin("TaskStarted").put("time", started.time());
      task(started.task());
    } else {
      writeRarer(event);
    }
    json.endLine();
  }

  private void writeRarer(Event event) {
    if (event instanceof Event.ApplicationStarted started) {
      begin("ApplicationStarted")
          .put("time", started.time())
          .put("applicationId", started.applicationId())
          .put("name", started.name())
          .put("user", started.user())
          .put("version", started.version())
          .put("settings", started.settings())
          .put("environment", started.environment())
          .put("logLinks", started.logLinks());
    } else if (event instanceof Event.ExecutorAdded added) {
      ExecutorInfo executor = added.executor();
      begin("ExecutorAdded")
          .put("time", added.time())
          .put("executor", executor.id().number())
          .put("host", executor.node().host())
          .put("port", executor.node().port())
          .put("slots", executor.slots())
          .put("rack", executor.rack())
          .put("logLinks", executor.logLinks());
    } else if (event instanceof Event.JobStarted started) {
      begin("JobStarted")
          .put("time", started.time())
          .put("job", started.jobId())
          .put("name", started.name())
          .put("properties", started.properties());
    } else if (event instanceof Event.StagePlanned planned) {
      begin("StagePlanned")
          .put("job", planned.jobId())
          .put("stage", planned.stageId())
          .put("name", planned.name())
          .put("tasks", planned.taskCount())
          .flag("result", planned.isResult());
      rdds(planned.rdds());
    } else if (event instanceof Event.StageStarted started) {
      begin("StageStarted")
          .put("time", started.time())
          .put("stage", started.stageId())
          .put("stageAttempt", started.attempt())
          .put("name", started.name())
          .put("tasks", started.taskCount());
    } else if (event instanceof Event.StageEnded ended) {
      begin("StageEnded")
          .put("time", ended.time())
          .put("stage", ended.stageId())
          .put("stageAttempt", ended.attempt());
      ending(ended.ending(), ended.failure());
    } else if (event instanceof Event.JobEnded ended) {
      begin("JobEnded").put("time", ended.time()).put("job", ended.jobId());
      ending(ended.ending(), ended.failure());
    } else if (event instanceof Event.ApplicationEnded ended) {
      begin("ApplicationEnded").put("time", ended.time());
    } else {
      writeOptional(event);
    }
  }

  /** The events that many applications never have. */
  private void writeOptional(Event event) {
    if (event instanceof Event.BlockUpdated block) {
      begin("BlockUpdated")
          .put("executor", block.executor().number())
          .put("rdd", block.rddId())
          .put("partition", block.partition())
          .put("memoryBytes", block.memoryBytes())
          .put("diskBytes", block.diskBytes());
    } else if (event instanceof Event.RddUnpersisted rdd) {
      begin("RddUnpersisted").put("rdd", rdd.rddId());
    } else if (event instanceof Event.ExecutorRemoved removed) {
      begin("ExecutorRemoved")
          .put("time", removed.time())
          .put("executor", removed.executor().number())
          .put("reason", removed.reason());
    } else if (event instanceof Event.TasksFolded tasks) {
      begin("TasksFolded")
          .put("stage", tasks.stageId())
          .put("stageAttempt", tasks.stageAttempt())
          .put("executor", tasks.executor().number())
          .put("succeeded", tasks.succeeded())
          .put("failed", tasks.failed())
          .put("stopped", tasks.stopped())
          .put("busyMillis", tasks.busyMillis());
      metrics(tasks.metrics());
    } else if (event instanceof Event.QueryStarted started) {
      begin("QueryStarted")
          .put("time", started.time())
          .put("query", started.queryId())
          .put("description", started.description());
      plan(started.plan());
    } else {
      Event.QueryEnded ended = (Event.QueryEnded) event;
      begin("QueryEnded").put("time", ended.time()).put("query", ended.queryId());
      ending(ended.ending(), ended.failure());
      json.name("rows").open('{');
      new TreeMap<>(ended.rowsByNode()).forEach((node, rows) -> json.put(node.toString(), rows));
      json.close('}');
    }
  }

  private JsonLines begin(String kind) {
    return json.open('{').name("event").word(kind);
  }

  private void ending(Event.Ending ending, @Nullable String failure) {
    json.name("ending").word(ending.name()).put("failure", failure);
  }

  private void task(Event.TaskInfo task) {
    json.put("task", task.taskId())
        .put("stage", task.stageId())
        .put("stageAttempt", task.stageAttempt())
        .put("partition", task.partition())
        .put("attempt", task.attempt())
        .flag("speculative", task.speculative())
        .put("executor", task.executor().number());
  }

  private void metrics(TaskMetrics metrics) {
    json.name("metrics").open('{');
    for (Metric metric : METRICS) {
      long amount = metrics.get(metric);
      if (amount != 0) {
        json.put(metric.name(), amount);
      }
    }
    json.close('}');
    if (!metrics.notes().isEmpty()) {
      notes(metrics.notes());
    }
  }

  private void notes(List<TaskNote> notes) {
    json.name("notes").open('[');
    for (TaskNote note : notes) {
      json.open('{')
          .put("kind", note.kind().name())
          .put("subject", note.subject())
          .put("amount", note.amount())
          .close('}');
    }
    json.close(']');
  }

  private void rdds(List<Event.RddInfo> rdds) {
    json.name("rdds").open('[');
    for (Event.RddInfo rdd : rdds) {
      json.open('{')
          .put("id", rdd.id())
          .put("operation", rdd.operation())
          .put("location", rdd.location())
          .put("name", rdd.name())
          .put("partitions", rdd.partitionCount())
          .put("storageLevel", rdd.storageLevel())
          .put("parents", rdd.parentIds())
          .put("shuffleParents", rdd.shuffleParentIds())
          .flag("ofQuery", rdd.ofQuery())
          .close('}');
    }
    json.close(']');
  }

  /** Flat, with the root first, since JSON readers limit how deep they go. */
  private void plan(Event.PlanNode root) {
    json.name("plan").open('[');
    Deque<Event.PlanNode> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      Event.PlanNode node = waiting.removeFirst();
      json.open('{')
          .put("id", node.id())
          .put("name", node.name())
          .put("detail", node.detail())
          .put("children", node.children().stream().map(Event.PlanNode::id).toList())
          .close('}');
      waiting.addAll(node.children());
    }
    json.close(']');
  }
}
