package dev.spindle.yarn.backend;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.executor.transport.Names;
import dev.spindle.proto.MasterOrder;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** The scheduler's demand, as it travels to the ApplicationMaster. */
public final class Demands {
  private Demands() {}

  static MasterOrder.Demand toWire(ExecutorDemand demand) {
    MasterOrder.Demand.Builder wire =
        MasterOrder.Demand.newBuilder()
            .addAllUnservedNodes(demand.unservedNodes().stream().map(Names::toWire).toList())
            .putAllPendingTasksByHost(demand.pendingTasksByHost())
            .addAllExcludedHosts(demand.excludedHosts());
    demand.executors().ifPresent(wire::setExecutors);
    return wire.build();
  }

  public static ExecutorDemand fromWire(MasterOrder.Demand wire) {
    return new ExecutorDemand(
        wire.hasExecutors() ? OptionalInt.of(wire.getExecutors()) : OptionalInt.empty(),
        wire.getUnservedNodesList().stream()
            .map(Names::fromWire)
            .collect(Collectors.toUnmodifiableSet()),
        wire.getPendingTasksByHostMap(),
        Set.copyOf(wire.getExcludedHostsList()));
  }
}
