package dev.spindle.core.cluster;

import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What the scheduler wants of the cluster manager. Each demand replaces the one before.
 *
 * @param executors how many to have, running ones included; empty without dynamic allocation. A
 *     lower number withdraws requests but ends no executor, as the scheduler picks those itself.
 * @param unservedNodes hold shuffle files and have no executor, so the next ones belong there
 * @param pendingTasksByHost how many waiting tasks prefer each host; empty while no executor is
 *     missing
 * @param excludedHosts would be given no tasks
 */
public record ExecutorDemand(
    OptionalInt executors,
    Set<NodeId> unservedNodes,
    Map<String, Integer> pendingTasksByHost,
    Set<String> excludedHosts) {
  /** What holds until the first demand. */
  public static final ExecutorDemand NONE =
      new ExecutorDemand(OptionalInt.empty(), Set.of(), Map.of(), Set.of());
}
