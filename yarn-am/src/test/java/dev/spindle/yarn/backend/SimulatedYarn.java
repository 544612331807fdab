package dev.spindle.yarn.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.executor.launch.ExitCodes;
import dev.spindle.yarn.allocation.Ask;
import dev.spindle.yarn.allocation.ContainerSize;
import dev.spindle.yarn.allocation.Decisions;
import dev.spindle.yarn.allocation.ExecutorAllocator;
import dev.spindle.yarn.allocation.FailureBudget;
import dev.spindle.yarn.allocation.FakeYarn;
import dev.spindle.yarn.backend.SimulatedStage.Data;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;

/**
 * The real allocator, and a YARN that checks each of its decisions. In a storm YARN's messages are
 * lost, repeated and reordered, withdrawn asks are granted, and launches fail or hang.
 */
final class SimulatedYarn implements Decisions {
  private static final int HOSTS = 4;
  private static final int KILLED = 137;
  private static final Duration START_TIME = Duration.ofSeconds(20);
  private static final long POLL = Duration.ofSeconds(3).toNanos();
  private static final long LATE = Duration.ofSeconds(15).toNanos();
  private static final long VERY_LATE = Duration.ofSeconds(40).toNanos();

  /** The truth about a container. */
  private static final class Slot {
    final Container container;
    final ContainerSize size;
    final NodeId node;
    ExecutorId executor;
    boolean mayBeLaunched = true;
    boolean registrationArrived;
    boolean atFault;
    boolean dismissed;
    boolean drained;

    Slot(Container container, ContainerSize size) {
      this.container = container;
      this.size = size;
      this.node = ExecutorAllocator.nodeOf(container);
    }
  }

  final ExecutorAllocator allocator;

  /** The shuffle files of each live node, by the task that wrote them. */
  final Map<NodeId, Map<Long, Data>> files = new LinkedHashMap<>();

  boolean gaveUp;

  private final Simulation world;
  private final Link toDriver;
  private final List<Ask> asks = new ArrayList<>();
  private final Set<String> avoided = new HashSet<>();
  private final Map<ContainerId, Slot> slots = new HashMap<>();
  private final Set<Slot> alive = new LinkedHashSet<>();
  private final Map<ExecutorId, Slot> launched = new HashMap<>();
  private long avoidedSince;
  private boolean polling;
  private int nextPort = 1;

  // What the allocator has been told, and has said.
  private final Set<ExecutorId> held = new HashSet<>();
  private final int failureLimit;
  private ExecutorDemand demand = ExecutorDemand.NONE;
  private ContainerSize size;
  private boolean started;
  private int target;
  private int failures;

  SimulatedYarn(Simulation world) {
    this.world = world;
    this.toDriver = new Link(world);
    this.allocator = new ExecutorAllocator(this, () -> world.now);
    this.failureLimit = world.strikes(5) ? 2 : Integer.MAX_VALUE;
    for (int host = 0; host < HOSTS; host++) {
      addNode("host" + host);
    }
    if (world.strikes(50)) {
      addNode("host0");
    }
  }

  /** Containers of any size are reserved, or launched for an earlier context that soon stops. */
  void beginWithoutTheContext() {
    size = new ContainerSize(1024, world.random.nextInt(1, 4));
    target = world.random.nextInt(4);
    if (world.random.nextBoolean()) {
      allocator.reserve(size, target);
    } else {
      allocator.start(plan(), demand);
    }
  }

  void startContext(ContainerSize wanted, int executors) {
    if (!held.isEmpty()) {
      stopContext();
    }
    size = wanted;
    target = executors;
    started = true;
    allocator.start(plan(), demand);
  }

  void stopContext() {
    forgetContext();
    allocator.stop();
  }

  void follow(ExecutorDemand latest) {
    if (started) {
      demand = latest;
      target = latest.executors().orElse(target);
    }
    allocator.follow(latest);
  }

  void registered(ExecutorId executor) {
    launched.get(executor).registrationArrived = true;
    allocator.registered(executor);
  }

  boolean knowsItStarted(ExecutorId executor) {
    return launched.get(executor).registrationArrived;
  }

  void dismissed(ExecutorId executor) {
    launched.get(executor).dismissed = true;
    allocator.dismissed(executor);
  }

  void exit(ExecutorId executor, int exitStatus) {
    end(launched.get(executor), exitStatus);
  }

  void crash(ExecutorId executor) {
    launched.get(executor).atFault = true;
    exit(executor, world.pick(List.of(KILLED, ContainerExitStatus.KILLED_EXCEEDED_PMEM)));
  }

  void preempt(ExecutorId executor) {
    Slot slot = launched.get(executor);
    if (!world.strikes(10)) {
      send(() -> allocator.preempting(slot.container.getId()));
    }
    if (!world.strikes(30)) { // Otherwise YARN thinks better of it.
      world.at(world.soon() + world.taskNanos(), () -> end(slot, ContainerExitStatus.PREEMPTED));
    }
  }

  void loseNode(NodeId node) {
    files.remove(node);
    addNode(node.host());
    int status = world.pick(List.of(ContainerExitStatus.ABORTED, ContainerExitStatus.DISKS_FAILED));
    List.copyOf(alive).stream()
        .filter(slot -> slot.node.equals(node))
        .forEach(slot -> end(slot, status));
  }

  /** Looks at the allocator's deadlines for as long as it expects anything. */
  void keepPolling() {
    if (!polling && allocator.awaitsNews()) {
      polling = true;
      world.at(
          world.now + POLL,
          () -> {
            polling = false;
            allocator.releaseOverdue();
          });
    }
  }

  void checkInvariants() {
    world.check(allocator.openAsks() == asks.size(), "open asks are miscounted");
    world.check(avoided.equals(demand.excludedHosts()), "YARN is wrong about the excluded hosts");
    if (started) {
      world.check(asks.size() == Math.max(0, target - held.size()), "asks are not what is missing");
      world.check(
          asks.stream().allMatch(ask -> ask.size().equals(size)), "an ask is the wrong size");
      world.check(failures < failureLimit, "the limit on failures was ignored");
    }
  }

  /** Once nothing more happens, the target is met and each container has a working executor. */
  void checkSettled(Set<ExecutorId> working) {
    assertThat(working).isEqualTo(held).hasSizeGreaterThanOrEqualTo(target);
    assertThat(alive).extracting(slot -> slot.executor).containsExactlyInAnyOrderElementsOf(held);
  }

  void checkAllIsFree() {
    assertThat(alive).isEmpty();
    assertThat(asks).isEmpty();
  }

  @Override
  public void ask(Ask ask) {
    world.check(ask.hosts().stream().noneMatch(avoided::contains), "an excluded host was sought");
    asks.add(ask);
    world.at(world.soon() + (world.strikes(10) ? VERY_LATE : 0), () -> answer(ask));
  }

  @Override
  public void withdraw(Ask ask) {
    world.check(asks.remove(ask), "an ask that is not open was withdrawn");
  }

  @Override
  public void avoid(List<String> added, List<String> removed) {
    avoided.addAll(added);
    avoided.removeAll(removed);
    avoidedSince = world.now;
  }

  @Override
  public void release(ContainerId container) {
    Slot slot = slots.get(container);
    slot.mayBeLaunched = false;
    send(() -> end(slot, ContainerExitStatus.ABORTED));
  }

  @Override
  public void launch(Container container, ExecutorId executor) {
    Slot slot = slots.get(container.getId());
    world.check(slot.mayBeLaunched, "a container was launched twice, or after its end");
    world.check(held.size() < target, "an executor was launched beyond the target");
    world.check(slot.size.equals(size), "an executor has the wrong size");
    world.check(!avoided.contains(slot.node.host()), "an excluded host was used");
    slot.mayBeLaunched = false;
    held.add(executor);
    if (!started) {
      return; // The earlier context never hears from its executors.
    }
    world.check(launched.put(executor, slot) == null, "an executor's id was used twice");
    slot.executor = executor;
    if (demand.unservedNodes().contains(slot.node)) {
      world.count("node served again");
    }
    if (world.strikes(4)) {
      world.count("failed launch");
      send(() -> allocator.launchFailed(container.getId(), "refused", false));
    } else if (world.strikes(4)) {
      world.count("start timed out");
    } else {
      // Only in a storm does a new process overtake the news of the one that it replaces.
      world.at(
          world.weather == Weather.STORM ? world.soon() : toDriver.nextArrival(),
          () -> connect(slot));
    }
  }

  @Override
  public void executorDraining(ExecutorId executor) {
    Slot slot = launched.get(executor);
    world.check(!slot.drained, "an executor was drained twice");
    slot.drained = true;
    toDriver.send(() -> world.cluster.reportedDraining(executor));
  }

  @Override
  public void executorLost(ExecutorId executor, ExecutorLoss loss) {
    world.check(held.remove(executor), "an executor was lost twice, or after its context");
    Slot slot = launched.get(executor);
    world.check(!loss.filesLost() || !files.containsKey(slot.node), "a live node was given up");
    if (loss.blamesTasks()) {
      world.check(!slot.dismissed, "a dismissed executor counted as a failure");
      world.check(slot.atFault || !slot.registrationArrived, "the cluster's doing was a failure");
      failures++;
    }
    toDriver.send(() -> world.cluster.reportedExit(executor, loss));
  }

  @Override
  public void giveUp(String message) {
    world.check(failures == failureLimit, "the allocator gave up before the limit");
    gaveUp = true;
    forgetContext();
    toDriver.send(() -> world.inbox().clusterFailed(message));
  }

  private ExecutorAllocator.Plan plan() {
    FailureBudget budget = new FailureBudget(most -> failureLimit, Optional.empty());
    return new ExecutorAllocator.Plan(size, target, new ExecutorId(1), START_TIME, budget);
  }

  private void forgetContext() {
    started = false;
    target = 0;
    demand = ExecutorDemand.NONE;
    held.clear();
  }

  private void addNode(String host) {
    files.put(new NodeId(host, nextPort++), new LinkedHashMap<>());
  }

  /** An ask is answered again while it stays open. Its withdrawal may come too late. */
  private void answer(Ask ask) {
    if (asks.contains(ask)) {
      grant(ask);
      world.at(world.now + LATE, () -> answerIfOpen(ask));
    } else if (world.strikes(30)) {
      world.count("surplus grant");
      grant(ask);
    }
  }

  private void answerIfOpen(Ask ask) {
    if (asks.contains(ask)) {
      answer(ask);
    }
  }

  private void grant(Ask ask) {
    boolean unaware = world.now < avoidedSince + POLL && world.strikes(30);
    List<NodeId> allowed =
        files.keySet().stream().filter(node -> unaware || !avoided.contains(node.host())).toList();
    if (allowed.isEmpty() || world.strikes(5)) { // A restart of the ResourceManager loses grants.
      return;
    }
    List<NodeId> hinted =
        allowed.stream().filter(node -> ask.hosts().contains(node.host())).toList();
    NodeId node = world.pick(hinted.isEmpty() || world.strikes(30) ? allowed : hinted);
    Slot slot = new Slot(FakeYarn.container(slots.size() + 1, ask, node), ask.size());
    slots.put(slot.container.getId(), slot);
    alive.add(slot);
    send(() -> allocator.granted(slot.container));
  }

  private void connect(Slot slot) {
    if (alive.contains(slot) && !world.cluster.register(slot.executor, slot.node)) {
      end(slot, ExitCodes.DISMISSED);
    }
  }

  private void end(Slot slot, int exitStatus) {
    if (!alive.remove(slot)) {
      return;
    }
    world.cluster.halt(slot.executor, world.soon());
    if (world.strikes(10)) {
      world.count("exit never reported");
      return;
    }
    send(
        () -> {
          slot.mayBeLaunched = false;
          allocator.completed(FakeYarn.status(slot.container.getId(), exitStatus, ""));
        });
  }

  /** Arrives at least once, and in any order. */
  private void send(Runnable message) {
    do {
      world.at(world.soon() + (world.strikes(5) ? world.random.nextLong(LATE) : 0), message);
    } while (world.strikes(15));
  }
}
