package dev.spindle.yarn.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.NodeId;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private static final NodeId A = new NodeId("a", 1);
  private static final NodeId B = new NodeId("b", 1);
  private static final ExecutorId FIRST = new ExecutorId(1);

  private final FakeYarn yarn = new FakeYarn();

  private void demand(Set<NodeId> unserved, Map<String, Integer> pending, String... excluded) {
    yarn.allocator.follow(
        new ExecutorDemand(OptionalInt.empty(), unserved, pending, Set.of(excluded)));
  }

  private List<List<String>> askedHosts() {
    return yarn.asks.stream().map(Ask::hosts).toList();
  }

  private ContainerId runOn(NodeId node) {
    ContainerId container = yarn.grant(yarn.asks.get(0), node);
    yarn.allocator.registered(yarn.launched.get(container));
    return container;
  }

  @Test
  void asksForHostsByTheirWaitingTasksAndForNoMoreThanTheyNeed() {
    yarn.start(4, 3);
    demand(Set.of(), Map.of("a", 3, "b", 1));

    assertThat(askedHosts())
        .containsExactlyInAnyOrder(List.of("a", "b"), List.of("a"), List.of("a"), List.of());
  }

  @Test
  void keepsAnAskWhileItsHostHasTasksAndThenAsksForAnywhere() {
    yarn.start(1, 3);
    demand(Set.of(), Map.of("a", 5));
    Ask first = yarn.asks.get(0);
    demand(Set.of(), Map.of("a", 1, "b", 9));
    assertThat(yarn.asks).containsExactly(first);

    demand(Set.of(), Map.of());
    assertThat(askedHosts()).containsExactly(List.of());
    assertThat(yarn.launched).containsKey(yarn.grant(first, A));
    assertThat(yarn.asks).isEmpty();
  }

  @Test
  void seeksADeadExecutorsNodeAndDeclinesOthersEvenOnItsHost() {
    yarn.start(1, 3);
    yarn.complete(runOn(A), 137, "");
    assertThat(askedHosts()).containsExactly(List.of("a"));

    yarn.grant(yarn.asks.get(0), B);
    yarn.grant(yarn.asks.get(0), new NodeId("a", 2));
    assertThat(yarn.held).isEmpty();

    ContainerId replacement = runOn(A);
    assertThat(yarn.held).containsExactly(replacement);
  }

  @Test
  void keepsSeekingANodeWhenADemandFromBeforeItsLossComesLate() {
    yarn.start(1, 3);
    yarn.allocator.follow(new ExecutorDemand(OptionalInt.empty(), Set.of(A), Map.of(), Set.of()));
    yarn.complete(runOn(A), 137, "");

    yarn.allocator.follow(ExecutorDemand.NONE);

    assertThat(askedHosts()).containsExactly(List.of("a"));
  }

  @Test
  void settlesForAnotherNodeWhenTheSoughtOneStaysFull() {
    yarn.start(1, 3);
    demand(Set.of(A), Map.of());
    for (int i = 0; i < OpenAsks.MAX_DECLINES; i++) {
      yarn.grant(yarn.asks.get(0), B);
    }
    assertThat(yarn.launched).isEmpty();

    ContainerId elsewhere = runOn(B);
    assertThat(yarn.held).containsExactly(elsewhere);
  }

  @Test
  void seeksNoNodeThatIsLostOrWhereAnExecutorDidNotStart() {
    yarn.start(1, 3);
    yarn.complete(runOn(A), ContainerExitStatus.ABORTED, "");
    assertThat(askedHosts()).containsExactly(List.of());

    demand(Set.of(B), Map.of());
    yarn.complete(yarn.grant(yarn.asks.get(0), B), 1, "");
    assertThat(askedHosts()).containsExactly(List.of());
  }

  @Test
  void passesExclusionsOnAndReleasesAGrantThatCrossedThem() {
    yarn.start(1, 3);
    demand(Set.of(A), Map.of("a", 4), "a");
    assertThat(yarn.avoided).containsExactly("a");
    assertThat(askedHosts()).containsExactly(List.of());

    yarn.grant(yarn.asks.get(0), A);
    assertThat(yarn.held).isEmpty();
    assertThat(yarn.asks).hasSize(1);

    yarn.allocator.stop();
    assertThat(yarn.avoided).isEmpty();
  }

  @Test
  void aLowerTargetWithdrawsAsksAndADismissedExecutorIsNoFailure() {
    yarn.start(3, 1);
    ContainerId first = runOn(A);
    ContainerId second = runOn(B);
    yarn.allocator.follow(new ExecutorDemand(OptionalInt.of(1), Set.of(), Map.of(), Set.of()));
    assertThat(yarn.asks).isEmpty();
    assertThat(yarn.held).containsExactly(first, second);

    yarn.allocator.dismissed(FIRST);
    yarn.allocator.dismissed(FIRST);
    yarn.complete(first, 1, "");
    assertThat(yarn.asks).isEmpty();

    yarn.allocator.dismissed(new ExecutorId(2));
    yarn.complete(second, 137, "");
    assertThat(askedHosts()).containsExactly(List.of());
    assertThat(yarn.giveUps).isEmpty();
  }
}
