package dev.spindle.ui.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.event.status.TaskTotals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Describes executors. As in Spark the driver comes first, and in local mode is the only one. */
final class ExecutorJson {
  private static final String DRIVER = "driver";

  private final Event.ApplicationStarted application;
  private final Map<Integer, ExecutorStatus> executors = new LinkedHashMap<>();

  ExecutorJson(StatusStore status) {
    application = status.application().started();
    status.executors().forEach(executor -> executors.put(executor.id(), executor));
  }

  String idOf(int number) {
    return application.isLocal() || number == ExecutorId.DRIVER.number()
        ? DRIVER
        : Integer.toString(number);
  }

  Optional<ExecutorStatus> find(int number) {
    return Optional.ofNullable(executors.get(number));
  }

  List<ObjectNode> alive() {
    return withDriver().filter(ExecutorStatus::isAlive).map(this::describe).toList();
  }

  List<ObjectNode> all() {
    return withDriver().map(this::describe).toList();
  }

  private Stream<ExecutorStatus> withDriver() {
    if (application.isLocal()) {
      return executors.values().stream();
    }
    TaskTotals none = new TaskTotals(0, 0, 0, 0, 0, Map.of());
    ExecutorStatus driver =
        new ExecutorStatus(
            ExecutorId.DRIVER.number(),
            "",
            0,
            0,
            application.time(),
            0,
            null,
            application.logLinks(),
            0,
            0,
            0,
            none);
    return Stream.concat(Stream.of(driver), executors.values().stream());
  }

  private ObjectNode describe(ExecutorStatus executor) {
    TaskTotals tasks = executor.tasks();
    ObjectNode node = Nodes.object().put("id", idOf(executor.id()));
    if (!executor.host().isEmpty()) {
      node.put("hostPort", executor.host() + ":" + executor.port());
    }
    node.put("isActive", executor.isAlive())
        .put("rddBlocks", executor.cachedBlocks())
        .put("memoryUsed", executor.cachedMemoryBytes())
        .put("diskUsed", executor.cachedDiskBytes())
        .put("totalCores", executor.slots())
        .put("maxTasks", executor.slots())
        .put("activeTasks", tasks.running())
        .put("failedTasks", tasks.failed())
        .put("completedTasks", tasks.succeeded())
        .put("totalTasks", tasks.running() + tasks.succeeded() + tasks.failed() + tasks.stopped())
        .put("totalDuration", tasks.busyMillis())
        .put("totalGCTime", tasks.get(Metric.GC_MILLIS))
        .put("totalInputBytes", tasks.get(Metric.INPUT_BYTES))
        .put("totalShuffleRead", tasks.shuffleReadBytes())
        .put("totalShuffleWrite", tasks.get(Metric.SHUFFLE_WRITTEN_BYTES))
        .putPOJO("executorLogs", executor.logLinks());
    node.putObject("peakMemoryMetrics").put("JVMHeapMemory", tasks.get(Metric.PEAK_HEAP_BYTES));
    Nodes.putTime(node, "addTime", executor.addTime());
    Nodes.putTime(node, "removeTime", executor.removeTime());
    Nodes.putUnlessNull(node, "removeReason", executor.removeReason());
    return node;
  }
}
