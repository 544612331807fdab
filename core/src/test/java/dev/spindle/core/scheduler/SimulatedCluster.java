package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.Elasticity;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.scheduler.SimulatedStage.Data;
import dev.spindle.core.scheduler.allocation.AllocationSettings;
import dev.spindle.core.settings.Settings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A cluster manager that follows the scheduler's demand, late and not always well. */
final class SimulatedCluster implements SchedulerBackend {
  private static final int HOSTS = 4;
  private static final long VERY_LATE = Duration.ofSeconds(40).toNanos();

  final Map<NodeId, Map<Long, Data>> files = new LinkedHashMap<>();
  final Map<ExecutorId, SimulatedExecutor> executors = new LinkedHashMap<>();

  private final Simulation world;
  private final Settings settings;
  private final int slots;
  private final int initial;
  private final Deque<NodeId> vacated = new ArrayDeque<>();
  private final Set<ExecutorId> saidToBeLeaving = new HashSet<>();
  private ExecutorDemand demand = ExecutorDemand.NONE;

  /** Executors whose loss has not been reported. */
  private int granted;

  private int requested;
  private int nextNumber = 1;

  SimulatedCluster(Simulation world, Settings settings) {
    int instances = world.random.nextInt(1, 5);
    this.world = world;
    this.settings = settings;
    this.slots = world.random.nextInt(1, 4);
    this.initial =
        settings.get(AllocationSettings.ENABLED)
            ? AllocationSettings.initialExecutors(settings, instances - 1)
            : instances;
  }

  void requestMissing() {
    while (granted + requested < wanted()) {
      requested++;
      boolean late = world.weather == Weather.STORM && world.random.nextInt(10) == 0;
      world.at(world.soon() + (late ? VERY_LATE : 0), this::grant);
    }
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
    switch (world.random.nextInt(world.weather == Weather.STORM ? 9 : 2)) {
      case 0 -> kill(id, false);
      case 1 -> {
        world.count("drain");
        tellLeaving(id, () -> world.inbox().executorDraining(id));
        world.at(world.soon() + world.taskNanos(), () -> kill(id, false));
      }
      case 2, 3 -> {
        files.remove(node);
        List.copyOf(executors.values()).stream()
            .filter(executor -> executor.info.node().equals(node))
            .forEach(executor -> kill(executor.info.id(), world.random.nextBoolean()));
      }
      case 4, 5 -> files.get(node).keySet().removeIf(taskId -> world.random.nextInt(4) == 0);
      case 6 -> victim.failsOften = true;
      default -> victim.evictOneBlock();
    }
  }

  private int wanted() {
    return demand.executors().orElse(initial);
  }

  private void grant() {
    requested--;
    if (granted >= wanted()) {
      return;
    }
    granted++;
    NodeId node = chooseNode();
    ExecutorInfo info =
        new ExecutorInfo(new ExecutorId(nextNumber++), node, slots, rackOf(node.host()));
    executors.put(info.id(), new SimulatedExecutor(world, info));
    tell(() -> world.inbox().executorAdded(info));
  }

  private NodeId chooseNode() {
    if (world.weather == Weather.EXECUTORS_DIE && !vacated.isEmpty()) {
      return vacated.remove();
    }
    List<NodeId> unserved =
        files.keySet().stream().filter(demand.unservedNodes()::contains).toList();
    if (!unserved.isEmpty() && world.random.nextInt(3) > 0) {
      world.count("node served again");
      return world.pick(unserved);
    }
    if (!files.isEmpty() && world.random.nextInt(4) == 0) {
      return world.pick(List.copyOf(files.keySet()));
    }
    NodeId node = new NodeId("host" + world.random.nextInt(HOSTS), nextNumber++);
    files.put(node, new LinkedHashMap<>());
    return node;
  }

  private void kill(ExecutorId id, boolean reportsFilesLost) {
    SimulatedExecutor executor = executors.remove(id);
    if (executor == null) {
      return;
    }
    executor.die();
    ExecutorLoss loss = new ExecutorLoss("", world.random.nextBoolean(), reportsFilesLost);
    // The two come from different senders, so either may be first.
    world.at(world.soon(), () -> tellLeaving(id, () -> world.inbox().executorDisconnected(id)));
    world.at(
        world.soon() + world.taskNanos(),
        () -> {
          tellLeaving(id, () -> world.inbox().executorLost(id, loss));
          granted--;
          vacated.add(executor.info.node());
          requestMissing();
        });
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
    requestMissing();
  }

  @Override
  public void killExecutor(ExecutorId id, String reason) {
    SimulatedExecutor executor = executors.get(id);
    if (executor == null) {
      return;
    }
    if (reason.contains("idle")) {
      world.count("release");
      world.check(executor.isIdle(), "a busy executor was released");
    } else if (reason.contains("excluded")) {
      world.count("excluded executor replaced");
    } else {
      world.count("reaping");
      world.check(executor.hasHungTask, "an executor was killed without need");
    }
    world.at(world.soon(), () -> kill(id, false));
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

  @Override
  public void close() {}
}
