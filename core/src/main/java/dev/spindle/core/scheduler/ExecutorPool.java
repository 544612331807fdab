package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The executors, their slots, and what goes to the backend at the end of the turn. Slots are
 * counted only where tasks may be sent.
 */
final class ExecutorPool {
  private record Kill(ExecutorId executor, String reason) {}

  private final EventLoop loop;
  private final Map<ExecutorId, ExecutorState> executors = new LinkedHashMap<>();

  // Includes lost executors, whose ids must not come back.
  private final Map<ExecutorId, ExecutorInfo> everSeen = new HashMap<>();
  private final Map<String, Integer> slotsByHost = new HashMap<>();
  private final Map<String, Integer> slotsByRack = new HashMap<>();
  private final Map<NodeId, Integer> connectedByNode = new HashMap<>();
  private final Set<ExecutorState> free = new LinkedHashSet<>();
  private final List<ExecutorState> withCommands = new ArrayList<>();
  private final List<Kill> kills = new ArrayList<>();
  private ExecutorDemand demand = ExecutorDemand.NONE;
  private boolean demandChanged;
  private int slots;
  private int freeSlots;
  private int stayingCount;
  private int stayingSlots;

  ExecutorPool(EventLoop loop) {
    this.loop = loop;
  }

  /** Returns null for an id that was seen before. */
  @Nullable ExecutorState add(ExecutorInfo info) {
    if (everSeen.putIfAbsent(info.id(), info) != null) {
      return null;
    }
    ExecutorState executor = new ExecutorState(info, loop.now());
    executors.put(info.id(), executor);
    count(executor, 1);
    return executor;
  }

  /** Returns null once it is lost. */
  @Nullable ExecutorState find(ExecutorId id) {
    return executors.get(id);
  }

  void disconnect(ExecutorState executor) {
    change(executor, () -> executor.connected = false);
  }

  void drain(ExecutorState executor) {
    change(executor, () -> executor.draining = true);
  }

  void setExcluded(ExecutorState executor, boolean excluded) {
    if (executor.excluded != excluded) {
      change(executor, () -> executor.excluded = excluded);
    }
  }

  /** Asks for its end. Until that is reported it stays in use, as a local executor never ends. */
  void kill(ExecutorState executor, String reason) {
    executor.killed = true;
    kills.add(new Kill(executor.id(), reason));
  }

  /** Asks for its end, and gives it no more tasks. */
  void retire(ExecutorState executor, String reason) {
    change(executor, () -> executor.retired = true);
    kill(executor, reason);
  }

  /** For one that is disconnected. */
  void remove(ExecutorState executor) {
    executors.remove(executor.id());
  }

  Optional<ExecutorInfo> infoOf(ExecutorId id) {
    return Optional.ofNullable(everSeen.get(id));
  }

  Collection<ExecutorState> all() {
    return executors.values();
  }

  List<ExecutorState> staying() {
    return executors.values().stream().filter(ExecutorState::isStaying).toList();
  }

  int stayingCount() {
    return stayingCount;
  }

  int stayingSlots() {
    return stayingSlots;
  }

  /** Whether some executor can hand out the node's shuffle files. */
  boolean serves(NodeId node) {
    return connectedByNode.getOrDefault(node, 0) > 0;
  }

  int slots() {
    return slots;
  }

  int slotsOf(List<ExecutorId> ids) {
    int sum = 0;
    for (ExecutorId id : ids) {
      ExecutorState executor = executors.get(id);
      sum += executor != null && executor.takesTasks() ? executor.info.slots() : 0;
    }
    return sum;
  }

  int slotsOn(List<String> hosts) {
    return sum(slotsByHost, hosts);
  }

  int slotsIn(List<String> racks) {
    return sum(slotsByRack, racks);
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

  /** The next in turn that has a free slot and is suitable. */
  @Nullable ExecutorState nextFree(Predicate<ExecutorState> suitable) {
    for (int i = free.size(); i > 0; i--) {
      ExecutorState next = nextFree();
      if (suitable.test(next)) {
        return next;
      }
    }
    return null;
  }

  void occupySlot(TaskAttempt task) {
    ExecutorState executor = task.executor;
    executor.running.add(task);
    if (executor.takesTasks()) {
      freeSlots--;
      if (executor.freeSlots() == 0) {
        free.remove(executor);
      }
    }
  }

  void releaseSlot(TaskAttempt task) {
    ExecutorState executor = task.executor;
    executor.running.remove(task);
    if (executor.takesTasks()) {
      freeSlots++;
      free.add(executor);
    }
    if (executor.isIdle()) {
      executor.idleSince = loop.now();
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
      if (executor.isStaying() && reached.add(executor.node())) {
        send(executor, command);
      }
    }
  }

  void demand(ExecutorDemand latest) {
    demandChanged |= !latest.equals(demand);
    demand = latest;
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
    // Before the kills, so that a released executor is not replaced.
    if (demandChanged) {
      demandChanged = false;
      backend.setDemand(demand);
    }
    kills.forEach(kill -> backend.killExecutor(kill.executor(), kill.reason()));
    kills.clear();
  }

  private void change(ExecutorState executor, Runnable change) {
    count(executor, -1);
    change.run();
    count(executor, 1);
  }

  /** Adds an executor to the totals, or with a negative sign takes it out. */
  private void count(ExecutorState executor, int sign) {
    int itsSlots = sign * executor.info.slots();
    if (executor.connected) {
      connectedByNode.merge(executor.node(), sign, Integer::sum);
    }
    if (executor.isStaying()) {
      stayingCount += sign;
      stayingSlots += itsSlots;
    }
    if (executor.takesTasks()) {
      slots += itsSlots;
      slotsByHost.merge(executor.host(), itsSlots, Integer::sum);
      slotsByRack.merge(executor.rack(), itsSlots, Integer::sum);
      freeSlots += sign * executor.freeSlots();
    }
    if (sign > 0 && executor.freeSlots() > 0) {
      free.add(executor);
    } else {
      free.remove(executor);
    }
  }

  private static int sum(Map<String, Integer> slotsByPlace, List<String> places) {
    int sum = 0;
    for (String place : places) {
      sum += slotsByPlace.getOrDefault(place, 0);
    }
    return sum;
  }
}
