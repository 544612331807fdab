package dev.spindle.yarn.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.yarn.allocation.ExecutorAllocator.Ask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeId;

/** Keeps the books that YARN would, for an allocator whose clock the test moves. */
final class FakeYarn implements ExecutorAllocator.Decisions {
  private static final ApplicationAttemptId ATTEMPT =
      ApplicationAttemptId.newInstance(ApplicationId.newInstance(1, 1), 1);

  final List<Ask> asks = new ArrayList<>();
  final Set<ContainerId> held = new LinkedHashSet<>();
  final Map<ContainerId, ExecutorId> launched = new LinkedHashMap<>();
  final Map<ExecutorId, ExecutorLoss> losses = new LinkedHashMap<>();
  final List<String> giveUps = new ArrayList<>();
  private long nowNanos;
  private int containers;
  final ExecutorAllocator allocator = new ExecutorAllocator(this, () -> nowNanos);

  ContainerId grant() {
    return grant(asks.get(0));
  }

  ContainerId grant(Ask ask) {
    ContainerId id = ContainerId.newContainerId(ATTEMPT, ++containers);
    Container container =
        Container.newInstance(
            id, NodeId.newInstance("node", 1), "", ask.size().toResource(), null, null);
    container.setAllocationRequestId(ask.id());
    held.add(id);
    allocator.granted(container);
    return id;
  }

  void complete(ContainerId container, int exitStatus, String diagnostics) {
    held.remove(container);
    allocator.completed(
        ContainerStatus.newInstance(container, ContainerState.COMPLETE, diagnostics, exitStatus));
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
