package dev.spindle.yarn.allocation;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.NodeId;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;

/**
 * Keeps the number of executors at its target. One thread owns it.
 *
 * <p>A container is asked for, then spare, then running, then forgotten. It stays spare only until
 * a context wants executors. Whatever YARN says about a forgotten container is ignored, so late and
 * repeated news does no harm.
 */
public final class ExecutorAllocator {
  /**
   * What a context wants.
   *
   * @param executors how many, until a demand says otherwise
   * @param first the others are numbered from it
   * @param startTime how long an executor may take from its launch to its registration
   */
  public record Plan(
      ContainerSize size,
      int executors,
      ExecutorId first,
      Duration startTime,
      FailureBudget failures) {}

  private static final class Running {
    final Container container;
    final ExecutorId executor;
    boolean registered;
    boolean draining;
    boolean dismissed;

    Running(Container container, ExecutorId executor) {
      this.container = container;
      this.executor = executor;
    }
  }

  /** When a container is released unless it has ended, and what that is then put down to. */
  private record Deadline(long nanos, ContainerExit exit) {}

  static final Duration EXIT_TIME = Duration.ofSeconds(10);

  /** YARN may think better of a preemption, but a drained executor takes no task again. */
  static final Duration DRAIN_TIME = Duration.ofMinutes(1);

  private final Decisions decisions;
  private final LongSupplier nanoClock;
  private final OpenAsks asks;
  private final Set<ContainerId> known = new HashSet<>();
  private final Map<ContainerId, Container> spare = new LinkedHashMap<>();
  private final Map<ContainerId, Running> running = new LinkedHashMap<>();
  private final Map<ContainerId, Deadline> deadlines = new LinkedHashMap<>();
  private int target;
  private int nextExecutor;

  /** Present while a context wants executors. */
  private Optional<Plan> plan = Optional.empty();

  public ExecutorAllocator(Decisions decisions, LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    this.decisions = decisions;
    this.asks = new OpenAsks(decisions);
  }

  /** Gathers containers for a context that is still starting, without launching them. */
  public void reserve(ContainerSize size, int count) {
    useSize(size);
    target = count;
    reconcile();
  }

  /** Launches executors, and replaces them until {@link #stop}. */
  public void start(Plan newPlan, ExecutorDemand demand) {
    useSize(newPlan.size());
    plan = Optional.of(newPlan);
    target = newPlan.executors();
    nextExecutor = newPlan.first().number();
    follow(demand);
  }

  /** A lower number of executors withdraws asks, and ends no executor. */
  public void follow(ExecutorDemand demand) {
    if (plan.isPresent()) {
      target = demand.executors().orElse(target);
      plan.get().failures().noteTarget(target);
      asks.follow(demand);
      reconcile();
    }
  }

  /** Lets every container go, leaving executors time to remove their files. No loss is reported. */
  public void stop() {
    plan = Optional.empty();
    target = 0;
    running.values().forEach(this::expectExit);
    running.clear();
    asks.follow(ExecutorDemand.NONE);
    reconcile();
  }

  public int openAsks() {
    return asks.count();
  }

  /** Whether a grant or an exit may come soon. */
  public boolean awaitsNews() {
    return asks.count() > 0 || !deadlines.isEmpty();
  }

  public void granted(Container container) {
    if (!known.add(container.getId())) {
      return;
    }
    if (asks.accept(container.getAllocationRequestId(), nodeOf(container))) {
      spare.put(container.getId(), container);
    } else {
      decisions.release(container.getId());
    }
    reconcile();
  }

  public void completed(ContainerStatus status) {
    known.add(status.getContainerId());
    spare.remove(status.getContainerId());
    ended(status.getContainerId(), ContainerExit.of(status));
  }

  /** YARN means to take the container back. */
  public void preempting(ContainerId container) {
    Running entry = running.get(container);
    if (entry != null && !entry.draining) {
      entry.draining = true;
      expect(entry, DRAIN_TIME, ContainerExit.blameless("YARN asked for the container back."));
      if (entry.registered) {
        decisions.executorDraining(entry.executor);
      }
    }
  }

  /** A container that the ResourceManager granted before it restarted is {@code stale}. */
  public void launchFailed(ContainerId container, String reason, boolean stale) {
    decisions.release(container);
    ended(container, new ContainerExit("It could not be launched: " + reason, !stale, false));
  }

  public void registered(ExecutorId executor) {
    find(executor)
        .filter(entry -> !entry.registered)
        .ifPresent(
            entry -> {
              entry.registered = true;
              if (entry.draining) {
                decisions.executorDraining(executor);
              } else {
                deadlines.remove(entry.container.getId());
              }
            });
  }

  /** The executor is probably dead. YARN is given a while to say why, which decides the blame. */
  public void disconnected(ExecutorId executor) {
    find(executor).ifPresent(this::expectExit);
  }

  /** The driver has told the executor to exit, so however it ends is no failure. */
  public void dismissed(ExecutorId executor) {
    find(executor).ifPresent(entry -> entry.dismissed = true);
    disconnected(executor);
  }

  /** Releases the containers that should have ended, or registered, by now. */
  public void releaseOverdue() {
    long now = nanoClock.getAsLong();
    new LinkedHashMap<>(deadlines)
        .forEach(
            (container, deadline) -> {
              if (now - deadline.nanos() >= 0) {
                decisions.release(container);
                ended(container, deadline.exit());
              }
            });
  }

  private void useSize(ContainerSize size) {
    if (!size.equals(asks.size())) {
      stop();
      asks.resize(size);
    }
  }

  private Optional<Running> find(ExecutorId executor) {
    return running.values().stream().filter(entry -> entry.executor.equals(executor)).findFirst();
  }

  private void expectExit(Running entry) {
    entry.registered = true; // So that news of that, if it comes late, keeps the deadline.
    expect(entry, EXIT_TIME, ContainerExit.blameless("The driver lost touch with it."));
  }

  private void expect(Running entry, Duration limit, ContainerExit exit) {
    deadlines.merge(
        entry.container.getId(),
        new Deadline(nanoClock.getAsLong() + limit.toNanos(), exit),
        (old, next) -> old.exit().ourFault() || next.nanos() - old.nanos() < 0 ? next : old);
  }

  private void ended(ContainerId container, ContainerExit exit) {
    deadlines.remove(container);
    Running lost = running.remove(container);
    if (lost != null) {
      NodeId node = nodeOf(lost.container);
      if (exit.nodeLost() || !lost.registered) {
        asks.stopSeeking(node);
      } else if (!lost.dismissed) {
        asks.seek(node);
      }
      reportLoss(lost, exit);
    }
    reconcile();
  }

  private void reportLoss(Running lost, ContainerExit exit) {
    String message =
        "Executor %d (%s on %s) was lost. %s"
            .formatted(
                lost.executor.number(),
                lost.container.getId(),
                lost.container.getNodeId(),
                exit.message().strip());
    boolean failed = exit.ourFault() && !lost.dismissed;
    decisions.executorLost(lost.executor, new ExecutorLoss(message, failed, exit.nodeLost()));
    FailureBudget failures = plan.orElseThrow().failures();
    if (failed && failures.spend(nanoClock.getAsLong())) {
      decisions.giveUp(
          "%d executors failed, which is the limit (spark.executor.maxNumFailures). %s"
              .formatted(failures.limit(), message));
      stop();
    }
  }

  private void reconcile() {
    for (Container container : List.copyOf(spare.values())) {
      if (spare.size() + running.size() > target || asks.avoids(nodeOf(container))) {
        spare.remove(container.getId());
        decisions.release(container.getId());
      }
    }
    if (plan.isPresent()) {
      spare.values().forEach(container -> launch(container, plan.get()));
      spare.clear();
    }
    List<NodeId> held =
        Stream.concat(
                spare.values().stream(), running.values().stream().map(entry -> entry.container))
            .map(ExecutorAllocator::nodeOf)
            .toList();
    asks.adjust(Math.max(0, target - held.size()), held);
  }

  private void launch(Container container, Plan current) {
    // Recorded first: the container may end before the launch call returns.
    Running entry = new Running(container, new ExecutorId(nextExecutor++));
    running.put(container.getId(), entry);
    String tooSlow =
        "It had not registered %d s after its launch (spindle.executor.startTimeout)."
            .formatted(current.startTime().toSeconds());
    expect(entry, current.startTime(), new ContainerExit(tooSlow, true, false));
    decisions.launch(container, entry.executor);
  }

  public static NodeId nodeOf(Container container) {
    return new NodeId(container.getNodeId().getHost(), container.getNodeId().getPort());
  }
}
