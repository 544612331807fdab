package dev.spindle.yarn.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.NodeId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;

/** Keeps the books that YARN would, for an allocator whose clock the test moves. */
public final class FakeYarn implements Decisions {
  static final Duration START_TIME = Duration.ofMinutes(10);
  private static final ApplicationAttemptId ATTEMPT =
      ApplicationAttemptId.newInstance(ApplicationId.newInstance(1, 1), 1);

  final List<Ask> asks = new ArrayList<>();
  final Set<ContainerId> held = new LinkedHashSet<>();
  final Map<ContainerId, ExecutorId> launched = new LinkedHashMap<>();
  final Map<ExecutorId, ExecutorLoss> losses = new LinkedHashMap<>();
  final List<String> giveUps = new ArrayList<>();
  final Set<String> avoided = new LinkedHashSet<>();
  final List<ExecutorId> draining = new ArrayList<>();
  private long nowNanos;
  private int containers;
  final ExecutorAllocator allocator = new ExecutorAllocator(this, () -> nowNanos);

  void start(int executors, int maxFailures) {
    start(executors, new FailureBudget(most -> maxFailures, Optional.empty()));
  }

  void start(int executors, FailureBudget failures) {
    allocator.start(
        new ExecutorAllocator.Plan(
            new ContainerSize(1024, 1), executors, new ExecutorId(1), START_TIME, failures),
        ExecutorDemand.NONE);
  }

  ContainerId grant() {
    return grant(asks.get(0));
  }

  ContainerId grant(Ask ask) {
    return grant(ask, new NodeId("node", 1));
  }

  ContainerId grant(Ask ask, NodeId node) {
    Container container = container(++containers, ask, node);
    held.add(container.getId());
    allocator.granted(container);
    return container.getId();
  }

  void complete(ContainerId container, int exitStatus, String diagnostics) {
    held.remove(container);
    allocator.completed(status(container, exitStatus, diagnostics));
  }

  public static Container container(int number, Ask ask, NodeId node) {
    Container container =
        Container.newInstance(
            ContainerId.newContainerId(ATTEMPT, number),
            org.apache.hadoop.yarn.api.records.NodeId.newInstance(node.host(), node.port()),
            "",
            ask.size().toResource(),
            null,
            null);
    container.setAllocationRequestId(ask.id());
    return container;
  }

  public static ContainerStatus status(ContainerId container, int exitStatus, String diagnostics) {
    return ContainerStatus.newInstance(container, ContainerState.COMPLETE, diagnostics, exitStatus);
  }

  void advance(Duration time) {
    nowNanos += time.toNanos();
    allocator.releaseOverdue();
  }

  @Override
  public void ask(Ask ask) {
    asks.add(ask);
  }

  @Override
  public void withdraw(Ask ask) {
    assertThat(asks.remove(ask)).as("%s is open", ask).isTrue();
  }

  @Override
  public void avoid(List<String> added, List<String> removed) {
    avoided.addAll(added);
    avoided.removeAll(removed);
  }

  @Override
  public void executorDraining(ExecutorId executor) {
    draining.add(executor);
  }

  @Override
  public void release(ContainerId container) {
    held.remove(container);
  }

  @Override
  public void launch(Container container, ExecutorId executor) {
    assertThat(held).contains(container.getId());
    assertThat(launched).doesNotContainKey(container.getId()).doesNotContainValue(executor);
    launched.put(container.getId(), executor);
  }

  @Override
  public void executorLost(ExecutorId executor, ExecutorLoss loss) {
    assertThat(losses.put(executor, loss)).as("an earlier loss of %s", executor).isNull();
  }

  @Override
  public void giveUp(String message) {
    giveUps.add(message);
  }
}
