package dev.spindle.yarn.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.NodeId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;

/**
 * The real allocator between a simulated YARN and a driver that keeps changing its mind. After a
 * storm comes a calm, in which it must reach its target, and then a stop, which must free all.
 */
final class AllocatorSimulation implements Decisions {
  private static final List<ContainerSize> SIZES =
      List.of(new ContainerSize(1024, 1), new ContainerSize(2048, 4));
  private static final List<NodeId> NODES =
      List.of(
          new NodeId("a", 1),
          new NodeId("a", 2),
          new NodeId("b", 1),
          new NodeId("c", 1),
          new NodeId("d", 1));
  private static final Duration START_TIME = Duration.ofSeconds(20);
  private static final int MAX_TARGET = 6;
  private static final int[] BLAMELESS = {
    ContainerExitStatus.PREEMPTED, ContainerExitStatus.ABORTED, ContainerExitStatus.DISKS_FAILED
  };

  /** The truth about a container. */
  private static final class Slot {
    final Container container;
    final ContainerSize size;
    ExecutorId executor;
    int context;
    boolean registered;
    boolean registrationArrived;
    boolean atFault;
    boolean dismissed;
    boolean drained;
    boolean mayBeLaunched = true;

    Slot(Container container, ContainerSize size) {
      this.container = container;
      this.size = size;
    }
  }

  private final Random random;
  private final LossyNetwork network;
  private final ExecutorAllocator allocator;

  // YARN.
  private final List<Ask> asks = new ArrayList<>();
  private final List<Ask> everAsked = new ArrayList<>();
  private final Set<String> avoided = new HashSet<>();
  private final Map<ContainerId, Slot> slots = new HashMap<>();
  private final Set<Slot> alive = new LinkedHashSet<>();

  // The driver.
  private final Map<ExecutorId, Slot> executors = new LinkedHashMap<>();
  private final Set<ExecutorId> usedIds = new HashSet<>();
  private ExecutorDemand demand = ExecutorDemand.NONE;
  private ContainerSize size = SIZES.get(0);
  private int context;
  private boolean started;
  private int target;
  private int failures;
  private int failureLimit;

  AllocatorSimulation(int seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    network = new LossyNetwork(random);
    allocator = new ExecutorAllocator(this, network::now);
  }

  void run() {
    allocator.reserve(pick(SIZES), random.nextInt(MAX_TARGET));
    network.after(random.nextInt(3000), this::startContext);
    tick();
    network.runFor(Duration.ofSeconds(90), this::checkInvariants);

    network.stormy = false;
    network.runFor(Duration.ofSeconds(90), this::checkInvariants);
    if (started) {
      assertThat(executors.size()).isGreaterThanOrEqualTo(target);
      assertThat(executors.values()).allMatch(slot -> slot.registered);
    }
    assertThat(alive).containsExactlyInAnyOrderElementsOf(executors.values());
    assertThat(allocator.awaitsNews()).isFalse();

    stopContext();
    network.runFor(ExecutorAllocator.EXIT_TIME.multipliedBy(2), this::checkInvariants);
    assertThat(alive).isEmpty();
    assertThat(avoided).isEmpty();
  }

  private void checkInvariants() {
    check(allocator.openAsks() == asks.size(), "its count of asks is YARN's");
    if (context > 0) {
      check(asks.size() == Math.max(0, target - executors.size()), "it asks for what is missing");
      check(avoided.equals(demand.excludedHosts()), "YARN knows the excluded hosts");
      check(asks.stream().allMatch(ask -> ask.size().equals(size)), "asks have the right size");
      check(!started || failures < failureLimit, "it gives up at the limit");
    }
  }

  private static void check(boolean holds, String invariant) {
    if (!holds) {
      throw new AssertionError("Not so: " + invariant);
    }
  }

  private void tick() {
    allocator.releaseOverdue();
    if (!asks.isEmpty() && !network.strikes(40)) {
      grant(pick(asks));
    }
    if (!everAsked.isEmpty() && network.strikes(5)) {
      grant(pick(everAsked)); // Its withdrawal has not reached the ResourceManager.
    }
    if (!alive.isEmpty() && network.strikes(15)) {
      harm(pick(List.copyOf(alive)));
    }
    if (started && network.strikes(15)) {
      demand = newDemand();
      target = demand.executors().orElse(target);
      allocator.follow(demand);
    }
    if (context > 0 && network.strikes(started ? 1 : 20)) {
      stopContext();
      startContext();
    }
    network.after(500, this::tick);
  }

  private void startContext() {
    context++;
    started = true;
    size = pick(SIZES);
    target = random.nextInt(MAX_TARGET);
    failures = 0;
    failureLimit = 2 + random.nextInt(20);
    usedIds.clear();
    FailureBudget budget = new FailureBudget(most -> failureLimit, Optional.empty());
    allocator.start(
        new ExecutorAllocator.Plan(size, target, new ExecutorId(1), START_TIME, budget), demand);
  }

  private void stopContext() {
    forgetContext();
    allocator.stop();
  }

  private void forgetContext() {
    started = false;
    target = 0;
    demand = ExecutorDemand.NONE;
    executors.clear();
  }

  private ExecutorDemand newDemand() {
    Map<String, Integer> pending = new HashMap<>();
    some(NODES).forEach(node -> pending.put(node.host(), 1 + random.nextInt(12)));
    return new ExecutorDemand(
        context % 2 == 0 ? OptionalInt.empty() : OptionalInt.of(random.nextInt(MAX_TARGET)),
        some(NODES),
        pending,
        some(List.of("a", "b", "c")));
  }

  private void grant(Ask ask) {
    List<NodeId> allowed =
        NODES.stream()
            .filter(node -> !avoided.contains(node.host()) || network.strikes(20))
            .toList();
    List<NodeId> preferred =
        allowed.stream().filter(node -> ask.hosts().contains(node.host())).toList();
    NodeId node = pick(preferred.isEmpty() || random.nextInt(3) == 0 ? allowed : preferred);
    Slot slot = new Slot(FakeYarn.container(slots.size() + 1, ask, node), ask.size());
    slots.put(slot.container.getId(), slot);
    if (!network.strikes(10)) { // Otherwise a restart of the ResourceManager loses it.
      alive.add(slot);
      network.send(() -> allocator.granted(slot.container));
    }
  }

  private void harm(Slot slot) {
    switch (random.nextInt(5)) {
      case 0 -> {
        slot.atFault = true;
        end(slot, random.nextBoolean() ? 137 : ContainerExitStatus.KILLED_EXCEEDED_PMEM);
      }
      case 1 -> end(slot, BLAMELESS[random.nextInt(BLAMELESS.length)]);
      case 2 -> {
        network.sendOrLose(() -> allocator.preempting(slot.container.getId()));
        if (random.nextBoolean()) {
          network.after(15_000, () -> end(slot, ContainerExitStatus.PREEMPTED));
        }
      }
      case 3 -> disconnect(slot); // It is frozen.
      default -> {
        if (slot.registered && isCurrent(slot)) {
          slot.dismissed = true;
          allocator.dismissed(slot.executor);
          network.sendOrLose(() -> end(slot, 1));
        }
      }
    }
  }

  private void end(Slot slot, int exitStatus) {
    if (alive.remove(slot)) {
      disconnect(slot);
      network.sendOrLose(
          () -> {
            slot.mayBeLaunched = false;
            allocator.completed(FakeYarn.status(slot.container.getId(), exitStatus, ""));
          });
    }
  }

  private void disconnect(Slot slot) {
    if (slot.registered) {
      fromDriver(slot, () -> allocator.disconnected(slot.executor));
    }
  }

  /** What a context says always arrives before the next one starts, or not at all. */
  private void fromDriver(Slot slot, Runnable message) {
    network.send(
        () -> {
          if (isCurrent(slot)) {
            message.run();
          }
        });
  }

  private boolean isCurrent(Slot slot) {
    return started && slot.context == context;
  }

  @Override
  public void ask(Ask ask) {
    check(ask.hosts().stream().noneMatch(avoided::contains), "no excluded host is asked for");
    asks.add(ask);
    everAsked.add(ask);
  }

  @Override
  public void withdraw(Ask ask) {
    check(asks.remove(ask), "only an open ask is withdrawn");
  }

  @Override
  public void avoid(List<String> added, List<String> removed) {
    avoided.addAll(added);
    avoided.removeAll(removed);
  }

  @Override
  public void release(ContainerId container) {
    Slot slot = slots.get(container);
    slot.mayBeLaunched = false;
    network.send(() -> end(slot, ContainerExitStatus.ABORTED));
  }

  @Override
  public void launch(Container container, ExecutorId executor) {
    Slot slot = slots.get(container.getId());
    check(slot.mayBeLaunched, "a container is launched once, and not after its end or release");
    check(executors.size() < target, "no executor is launched beyond the target");
    check(slot.size.equals(size), "an executor has the size that its context wants");
    check(!avoided.contains(container.getNodeId().getHost()), "no excluded host is used");
    check(usedIds.add(executor), "no id is used twice");
    slot.mayBeLaunched = false;
    slot.executor = executor;
    slot.context = context;
    executors.put(executor, slot);
    if (network.strikes(5)) {
      network.send(() -> allocator.launchFailed(container.getId(), "refused", false));
    } else if (!network.strikes(5)) { // Otherwise it hangs as it starts.
      network.after(random.nextInt(2000), () -> register(slot));
    }
  }

  private void register(Slot slot) {
    if (alive.contains(slot)) {
      slot.registered = true;
      fromDriver(
          slot,
          () -> {
            slot.registrationArrived = true;
            allocator.registered(slot.executor);
          });
    }
  }

  @Override
  public void executorDraining(ExecutorId executor) {
    Slot slot = executors.get(executor);
    check(slot.registered && !slot.drained, "a registered executor is drained, once");
    slot.drained = true;
  }

  @Override
  public void executorLost(ExecutorId executor, ExecutorLoss loss) {
    Slot slot = executors.remove(executor);
    check(slot != null, "only a live executor of this context is lost");
    if (loss.blamesTasks()) {
      check(!slot.dismissed, "a dismissed executor is no failure");
      check(slot.atFault || !slot.registrationArrived, "what the cluster does is no failure");
      failures++;
    }
  }

  @Override
  public void giveUp(String message) {
    check(failures == failureLimit, "it gives up only at the limit");
    forgetContext();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private <T> Set<T> some(List<T> choices) {
    return choices.stream().filter(choice -> random.nextInt(4) == 0).collect(Collectors.toSet());
  }
}
