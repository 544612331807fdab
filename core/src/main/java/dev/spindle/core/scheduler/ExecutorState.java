package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.NodeId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * An executor and the tasks that it was sent. It starts them in order, so the earliest {@code
 * slots} of them are taken to be running. Only {@link ExecutorPool} changes its flags.
 */
final class ExecutorState {
  final ExecutorInfo info;
  final Set<TaskAttempt> running = new LinkedHashSet<>();
  final Deque<TaskAttempt> queued = new ArrayDeque<>();
  final List<ExecutorCommand> outbox = new ArrayList<>();
  final Set<BlockId> cachedBlocks = new HashSet<>();
  boolean connected = true;

  /** The cluster manager is about to take it away. */
  boolean draining;

  boolean excluded;

  /** The scheduler is done with it, and waits for it to end. */
  boolean retired;

  /** The scheduler asked for its end, which is therefore no fault of the tasks there. */
  boolean killed;

  long idleSince;

  ExecutorState(ExecutorInfo info, long now) {
    this.info = info;
    this.idleSince = now;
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

  /** Empty if it is not known, which matches no task's rack. */
  String rack() {
    return Objects.requireNonNullElse(info.rack(), "");
  }

  /** Whether it counts towards the executors that the application has. */
  boolean isStaying() {
    return connected && !retired;
  }

  boolean takesTasks() {
    return isStaying() && !draining && !excluded;
  }

  boolean isIdle() {
    return running.isEmpty() && queued.isEmpty();
  }

  int freeSlots() {
    return takesTasks() ? info.slots() - running.size() : 0;
  }

  @Override
  public String toString() {
    return id() + " (" + host() + ")";
  }
}
