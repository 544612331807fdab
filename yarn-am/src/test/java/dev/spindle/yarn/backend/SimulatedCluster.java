package dev.spindle.yarn.backend;

import dev.spindle.core.cluster.Elasticity;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.scheduler.allocation.AllocationSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.launch.ExitCodes;
import dev.spindle.proto.MasterOrder;
import dev.spindle.yarn.allocation.ContainerSize;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The executors' processes, and the driver's links to them and to the ApplicationMaster. */
final class SimulatedCluster implements SchedulerBackend {
  private static final long SILENCE_NOTICED = Duration.ofSeconds(8).toNanos();

  /** Those that have registered and still run. */
  final Map<ExecutorId, SimulatedExecutor> executors = new LinkedHashMap<>();

  private final Simulation world;
  private final Settings settings;
  private final Link toMaster;
  private final int slots;
  private final int initial;
  private final Set<ExecutorId> connected = new HashSet<>();
  private final Set<ExecutorId> exited = new HashSet<>();
  private final Set<ExecutorId> saidToBeLeaving = new HashSet<>();
  private ExecutorDemand demand = ExecutorDemand.NONE;

  SimulatedCluster(Simulation world, Settings settings) {
    int instances = world.random.nextInt(1, 5);
    this.world = world;
    this.settings = settings;
    this.toMaster = new Link(world);
    this.slots = world.random.nextInt(1, 4);
    this.initial =
        settings.get(AllocationSettings.ENABLED)
            ? AllocationSettings.initialExecutors(settings, instances - 1)
            : instances;
  }

  void start() {
    toMaster.send(() -> world.yarn.startContext(new ContainerSize(1024, slots), initial));
  }

  boolean serves(NodeId node) {
    return executors.values().stream().anyMatch(executor -> executor.info.node().equals(node));
  }

  void causeTrouble() {
    if (executors.isEmpty() || world.weather == Weather.CALM) {
      return;
    }
    SimulatedExecutor victim = world.pick(List.copyOf(executors.values()));
    ExecutorId id = victim.info.id();
    NodeId node = victim.info.node();
    if (world.weather == Weather.EXECUTORS_DIE && !world.yarn.knowsItStarted(id)) {
      return; // The allocator shuns a node where it takes an executor to have failed to start.
    }
    switch (world.random.nextInt(world.weather == Weather.STORM ? 10 : 2)) {
      case 0 -> world.yarn.crash(id);
      case 1 -> world.yarn.preempt(id);
      case 2, 3 -> world.yarn.loseNode(node);
      case 4, 5 -> world.yarn.files.get(node).keySet().removeIf(file -> world.strikes(25));
      case 6 -> victim.failsOften = true;
      case 7 -> halt(id, world.now + SILENCE_NOTICED); // It is frozen, and its container lives.
      default -> victim.evictOneBlock();
    }
  }

  /** Returns whether the driver takes the executor. */
  boolean register(ExecutorId id, NodeId node) {
    if (exited.contains(id)) {
      return false;
    }
    ExecutorInfo info = new ExecutorInfo(id, node, slots, rackOf(node.host()));
    executors.put(id, new SimulatedExecutor(world, info));
    connected.add(id);
    tell(() -> world.inbox().executorAdded(info));
    toMaster.send(() -> world.yarn.registered(id));
    return true;
  }

  /** The process does no more, which the driver notices at the given time. */
  void halt(ExecutorId id, long noticed) {
    SimulatedExecutor executor = executors.remove(id);
    if (executor != null) {
      executor.die();
      world.at(noticed, () -> disconnect(id));
    }
  }

  void reportedDraining(ExecutorId id) {
    world.count("drain");
    tellLeaving(id, () -> world.inbox().executorDraining(id));
  }

  void reportedExit(ExecutorId id, ExecutorLoss loss) {
    exited.add(id);
    halt(id, world.soon());
    tellLeaving(id, () -> world.inbox().executorLost(id, loss));
  }

  private void disconnect(ExecutorId id) {
    if (connected.remove(id)) {
      tellLeaving(id, () -> world.inbox().executorDisconnected(id));
      toMaster.send(() -> world.yarn.allocator.disconnected(id));
    }
  }

  private void tellLeaving(ExecutorId id, Runnable news) {
    saidToBeLeaving.add(id);
    tell(news);
  }

  /** Some news is repeated later. */
  private void tell(Runnable news) {
    news.run();
    if (world.random.nextInt(5) == 0) {
      world.at(world.soon() + world.taskNanos(), news);
    }
  }

  @Override
  public void send(ExecutorId executor, List<ExecutorCommand> commands) {
    world.check(
        !saidToBeLeaving.contains(executor)
            || commands.stream().noneMatch(ExecutorCommand.LaunchTask.class::isInstance),
        "a task was sent to an executor that is leaving");
    if (executors.containsKey(executor)) {
      executors.get(executor).deliver(commands);
    }
  }

  @Override
  public void setDemand(ExecutorDemand latest) {
    world.check(!latest.equals(demand), "a demand was repeated");
    latest
        .executors()
        .ifPresent(
            count ->
                world.check(
                    count >= settings.get(AllocationSettings.MIN_EXECUTORS)
                        && count <= settings.get(AllocationSettings.MAX_EXECUTORS),
                    "the demand is out of bounds"));
    if (!latest.excludedHosts().isEmpty()) {
      world.count("excluded host");
    }
    demand = latest;
    MasterOrder.Demand wire = Demands.toWire(latest);
    toMaster.send(() -> world.yarn.follow(Demands.fromWire(wire)));
  }

  @Override
  public void killExecutor(ExecutorId id, String reason) {
    SimulatedExecutor executor = executors.get(id);
    if (executor != null) {
      checkReason(executor, reason);
    }
    toMaster.send(() -> world.yarn.dismissed(id));
    disconnect(id);
    if (!world.strikes(10)) { // Otherwise it will not exit.
      world.at(world.soon(), () -> world.yarn.exit(id, ExitCodes.DISMISSED));
    }
  }

  private void checkReason(SimulatedExecutor executor, String reason) {
    if (reason.contains("idle")) {
      world.count("release");
      world.check(executor.isIdle(), "a busy executor was released");
    } else if (reason.contains("excluded")) {
      world.count("excluded executor replaced");
    } else {
      world.count("reaping");
      world.check(executor.hasHungTask, "an executor was killed without need");
    }
  }

  @Override
  public Optional<Elasticity> elasticity() {
    return Optional.of(new Elasticity(initial, slots));
  }

  @Override
  public Map<String, String> racksOf(Collection<String> hosts) {
    return hosts.stream().collect(Collectors.toMap(host -> host, host -> rackOf(host)));
  }

  private static String rackOf(String host) {
    return host.compareTo("host2") < 0 ? "left" : "right";
  }

  @Override
  public String applicationId() {
    return "simulation";
  }

  @Override
  public int expectedSlots() {
    return initial * slots;
  }

  /** No executor exits by itself, so that the allocator must release them all. */
  @Override
  public void close() {
    connected.clear();
    executors.clear();
    toMaster.send(world.yarn::stopContext);
  }
}
