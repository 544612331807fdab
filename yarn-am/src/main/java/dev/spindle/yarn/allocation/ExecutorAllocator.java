package dev.spindle.yarn.allocation;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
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
  /** A request for one container. Grants are matched by id, because YARN rounds sizes. */
  public record Ask(long id, ContainerSize size) {}

  /** What the allocator decides. No call may wait or call back. */
  public interface Decisions {
    void ask(Ask ask);

    /** Takes back one ask, which is also how YARN's client is told that it was granted. */
    void withdraw(Ask ask);

    void release(ContainerId container);

    void launch(Container container, ExecutorId executor);

    void executorLost(ExecutorId executor, ExecutorLoss loss);

    /** Too many executors have failed, and no more are asked for. */
    void giveUp(String message);
  }

  private record Running(Container container, ExecutorId executor) {}

  static final Duration EXIT_TIME = Duration.ofSeconds(10);

  private final Decisions decisions;
  private final LongSupplier nanoClock;
  private final Map<ContainerId, Long> exitDeadlines = new LinkedHashMap<>();
  private final Map<ContainerId, Container> spare = new LinkedHashMap<>();
  private final Map<ContainerId, Running> running = new LinkedHashMap<>();
  private Ask ask = new Ask(0, new ContainerSize(0, 0));
  private int openAsks;
  private int target;
  private int nextExecutor;

  /** Present while a context wants executors. */
  private Optional<FailureBudget> failures = Optional.empty();

  public ExecutorAllocator(Decisions decisions, LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    this.decisions = decisions;
  }

  /** Gathers containers for a context that is still starting, without launching them. */
  public void reserve(ContainerSize size, int count) {
    if (!size.equals(ask.size())) {
      stop();
      ask = new Ask(ask.id() + 1, size);
    }
    target = count;
    reconcile();
  }

  /** Launches executors, numbered from {@code first}, and replaces them until {@link #stop}. */
  public void start(ContainerSize size, int count, ExecutorId first, FailureBudget budget) {
    reserve(size, count);
    nextExecutor = first.number();
    failures = Optional.of(budget);
    reconcile();
  }

  /** Lets every container go, leaving executors time to remove their files. No loss is reported. */
  public void stop() {
    failures = Optional.empty();
    target = 0;
    running.keySet().forEach(this::expectExit);
    running.clear();
    reconcile();
  }

  public int openAsks() {
    return openAsks;
  }

  /** Whether a grant or an exit is expected soon. */
  public boolean awaitsNews() {
    return openAsks > 0 || !exitDeadlines.isEmpty();
  }

  public void granted(Container container) {
    if (spare.containsKey(container.getId()) || running.containsKey(container.getId())) {
      return;
    }
    if (container.getAllocationRequestId() != ask.id() || openAsks == 0) {
      decisions.release(container.getId());
      return;
    }
    decisions.withdraw(ask);
    openAsks--;
    spare.put(container.getId(), container);
    reconcile();
  }

  public void completed(ContainerStatus status) {
    spare.remove(status.getContainerId());
    ended(status.getContainerId(), ContainerExit.of(status));
  }

  public void launchFailed(ContainerId container, String reason) {
    decisions.release(container);
    ended(container, new ContainerExit("It could not be launched: " + reason, true, false));
  }

  /** The executor is probably dead. YARN is given a while to say why, which decides the blame. */
  public void disconnected(ExecutorId executor) {
    running.forEach(
        (container, entry) -> {
          if (entry.executor().equals(executor)) {
            expectExit(container);
          }
        });
  }

  /** Releases the containers that should have ended by now. */
  public void releaseOverdue() {
    long now = nanoClock.getAsLong();
    for (Map.Entry<ContainerId, Long> entry : new LinkedHashMap<>(exitDeadlines).entrySet()) {
      if (now - entry.getValue() >= 0) {
        ContainerId container = entry.getKey();
        decisions.release(container);
        ended(container, new ContainerExit("The driver lost touch with it.", false, false));
      }
    }
  }

  private void expectExit(ContainerId container) {
    exitDeadlines.putIfAbsent(container, nanoClock.getAsLong() + EXIT_TIME.toNanos());
  }

  private void ended(ContainerId container, ContainerExit exit) {
    exitDeadlines.remove(container);
    Running lost = running.remove(container);
    if (lost != null) {
      String message =
          "Executor %d (%s on %s) was lost. %s"
              .formatted(
                  lost.executor().number(),
                  container,
                  lost.container().getNodeId(),
                  exit.message().strip());
      decisions.executorLost(
          lost.executor(), new ExecutorLoss(message, exit.ourFault(), exit.nodeLost()));
      if (exit.ourFault() && failures.orElseThrow().spend(nanoClock.getAsLong())) {
        decisions.giveUp(
            "%d executors failed, which is the limit (spark.executor.maxNumFailures). %s"
                .formatted(failures.orElseThrow().limit(), message));
        stop();
      }
    }
    reconcile();
  }

  private void reconcile() {
    int excess = openAsks + spare.size() + running.size() - target;
    for (; excess > 0 && openAsks > 0; excess--, openAsks--) {
      decisions.withdraw(ask);
    }
    for (; excess > 0 && !spare.isEmpty(); excess--) {
      decisions.release(takeSpare().getId());
    }
    for (; excess < 0; excess++, openAsks++) {
      decisions.ask(ask);
    }
    while (failures.isPresent() && !spare.isEmpty()) {
      // Recorded first: the container may end before the launch call returns.
      Running entry = new Running(takeSpare(), new ExecutorId(nextExecutor++));
      running.put(entry.container().getId(), entry);
      decisions.launch(entry.container(), entry.executor());
    }
  }

  private Container takeSpare() {
    Container oldest = spare.values().iterator().next();
    spare.remove(oldest.getId());
    return oldest;
  }
}
