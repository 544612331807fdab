package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The executors, their slots, and the commands that go to them at the end of the turn. */
final class ExecutorPool {
  private final Map<ExecutorId, ExecutorState> executors = new LinkedHashMap<>();
  // Includes lost executors, whose ids must not come back.
  private final Map<ExecutorId, NodeId> nodes = new HashMap<>();
  private final Map<String, Integer> slotsByHost = new HashMap<>();
  private final Set<ExecutorState> free = new LinkedHashSet<>();
  private final List<ExecutorState> withCommands = new ArrayList<>();
  private int slots;
  private int freeSlots;

  /** Returns false for an id that was seen before. */
  boolean add(ExecutorInfo info) {
    if (nodes.putIfAbsent(info.id(), info.node()) != null) {
      return false;
    }
    ExecutorState executor = new ExecutorState(info);
    executors.put(info.id(), executor);
    free.add(executor);
    freeSlots += info.slots();
    countSlots(executor, info.slots());
    return true;
  }

  void disconnect(ExecutorId id) {
    ExecutorState executor = executors.get(id);
    if (executor != null && executor.connected) {
      free.remove(executor);
      freeSlots -= executor.freeSlots();
      countSlots(executor, -executor.info.slots());
      executor.connected = false;
    }
  }

  @Nullable ExecutorState remove(ExecutorId id) {
    disconnect(id);
    return executors.remove(id);
  }

  Optional<NodeId> nodeOf(ExecutorId id) {
    return Optional.ofNullable(nodes.get(id));
  }

  boolean isConnected(ExecutorId id) {
    ExecutorState executor = executors.get(id);
    return executor != null && executor.connected;
  }

  int slots() {
    return slots;
  }

  int slotsOn(List<String> hosts) {
    int sum = 0;
    for (String host : hosts) {
      sum += slotsByHost.getOrDefault(host, 0);
    }
    return sum;
  }

  int freeSlots() {
    return freeSlots;
  }

  int freeExecutors() {
    return free.size();
  }

  /** Returns the executors that have a free slot in turn, so that tasks spread over them. */
  ExecutorState nextFree() {
    ExecutorState next = free.iterator().next();
    free.remove(next);
    free.add(next);
    return next;
  }

  void occupySlot(TaskAttempt task) {
    ExecutorState executor = task.executor;
    executor.running.add(task);
    if (executor.connected) {
      freeSlots--;
      if (executor.freeSlots() == 0) {
        free.remove(executor);
      }
    }
  }

  void releaseSlot(TaskAttempt task) {
    ExecutorState executor = task.executor;
    executor.running.remove(task);
    if (executor.connected) {
      freeSlots++;
      free.add(executor);
    }
  }

  void send(ExecutorState executor, ExecutorCommand command) {
    if (executor.outbox.isEmpty()) {
      withCommands.add(executor);
    }
    executor.outbox.add(command);
  }

  void sendToAll(ExecutorCommand command) {
    executors.values().forEach(executor -> send(executor, command));
  }

  void sendToEachNode(ExecutorCommand command) {
    Set<NodeId> reached = new HashSet<>();
    for (ExecutorState executor : executors.values()) {
      if (executor.connected && reached.add(executor.node())) {
        send(executor, command);
      }
    }
  }

  void flush(SchedulerBackend backend) {
    for (ExecutorState executor : withCommands) {
      List<ExecutorCommand> batch = List.copyOf(executor.outbox);
      executor.outbox.clear();
      if (executors.containsKey(executor.id())) {
        backend.send(executor.id(), batch);
      }
    }
    withCommands.clear();
  }

  private void countSlots(ExecutorState executor, int change) {
    slots += change;
    slotsByHost.merge(executor.host(), change, Integer::sum);
  }
}
