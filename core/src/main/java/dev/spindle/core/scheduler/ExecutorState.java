package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.NodeId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * An executor and the tasks that it was sent. It starts them in order, so the earliest {@code
 * slots} of them are taken to be running.
 */
final class ExecutorState {
  final ExecutorInfo info;
  final Set<TaskAttempt> running = new LinkedHashSet<>();
  final Deque<TaskAttempt> queued = new ArrayDeque<>();
  final List<ExecutorCommand> outbox = new ArrayList<>();
  boolean connected = true;

  ExecutorState(ExecutorInfo info) {
    this.info = info;
  }

  ExecutorId id() {
    return info.id();
  }

  NodeId node() {
    return info.node();
  }

  String host() {
    return info.node().host();
  }

  int freeSlots() {
    return connected ? info.slots() - running.size() : 0;
  }

  @Override
  public String toString() {
    return id() + " (" + host() + ")";
  }
}
