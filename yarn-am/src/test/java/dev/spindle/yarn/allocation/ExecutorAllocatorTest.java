package dev.spindle.yarn.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecutorAllocatorTest {
  private static final ContainerSize SMALL = new ContainerSize(1024, 1);
  private static final ContainerSize LARGE = new ContainerSize(4096, 2);
  private static final ExecutorId FIRST = new ExecutorId(1);

  private final FakeYarn yarn = new FakeYarn();
  private final ExecutorAllocator allocator = yarn.allocator;

  @Test
  void releasesGrantsBeyondTheTarget() {
    yarn.start(2, 3);
    Ask ask = yarn.asks.get(0);
    List<ContainerId> wanted = List.of(yarn.grant(), yarn.grant());
    yarn.grant(ask);

    assertThat(yarn.held).containsExactlyElementsOf(wanted);
    assertThat(yarn.launched).containsOnlyKeys(wanted);
    assertThat(yarn.asks).isEmpty();
  }

  @Test
  void launchesReservedContainersOnlyWhenAContextStarts() {
    allocator.reserve(SMALL, 2);
    ContainerId early = yarn.grant();
    assertThat(yarn.launched).isEmpty();

    yarn.start(2, 3);
    assertThat(yarn.launched).containsOnlyKeys(early);
    assertThat(yarn.asks).hasSize(1);
  }

  @Test
  void asksAgainWhenTheProgramChoosesAnotherSize() {
    allocator.reserve(LARGE, 2);
    Ask stale = yarn.asks.get(0);
    yarn.grant();

    yarn.start(1, 3);
    yarn.grant(stale);
    assertThat(yarn.held).isEmpty();
    assertThat(yarn.asks).extracting(Ask::size).containsExactly(SMALL);
  }

  @Test
  void replacesALostContainerOnceHoweverOftenItIsReported() {
    yarn.start(1, 3);
    ContainerId container = yarn.grant();
    yarn.complete(container, 1, "");
    yarn.complete(container, 1, "");
    allocator.launchFailed(container, "too late", false);

    assertThat(yarn.asks).hasSize(1);
    assertThat(yarn.launched.get(yarn.grant())).isEqualTo(new ExecutorId(2));
  }

  @Test
  void releasesAndReplacesAContainerThatCouldNotBeLaunched() {
    yarn.start(1, 3);
    allocator.launchFailed(yarn.grant(), "connection refused", false);

    assertThat(yarn.held).isEmpty();
    assertThat(yarn.asks).hasSize(1);
    assertThat(yarn.losses.get(FIRST).message()).contains("connection refused");
  }

  @ParameterizedTest
  @CsvSource({"-100,true", "-101,true", "-102,false", "-105,false", "-106,false", "-108,false"})
  void blamesNobodyForWhatTheClusterDoes(int exitStatus, boolean filesLost) {
    yarn.start(1, 1);
    ContainerId container = yarn.grant();
    allocator.disconnected(FIRST);
    yarn.complete(container, exitStatus, "");

    assertThat(yarn.losses.get(FIRST).blamesTasks()).isFalse();
    assertThat(yarn.losses.get(FIRST).filesLost()).isEqualTo(filesLost);
    assertThat(yarn.giveUps).isEmpty();
    assertThat(yarn.asks).hasSize(1);
  }

  @Test
  void namesTheLimitWhenAContainerIsKilledForMemory() {
    yarn.start(1, 3);
    yarn.complete(
        yarn.grant(),
        ContainerExitStatus.KILLED_EXCEEDED_PMEM,
        "1.1 GB of 1 GB physical memory used.\nDump of the tree");

    ExecutorLoss loss = yarn.losses.get(FIRST);
    assertThat(loss.blamesTasks()).isTrue();
    assertThat(loss.message())
        .contains("limit of physical memory", "1.1 GB of 1 GB", "spark.executor.memoryOverhead")
        .doesNotContain("Dump");
  }

  @Test
  void givesUpWithTheLastStderrWhenEveryExecutorDies() {
    yarn.start(2, 3);
    for (int i = 0; i < 3; i++) {
      yarn.complete(
          yarn.grant(), 1, "Exception from launch\nLast 4096 bytes of stderr :\nBad option " + i);
    }

    assertThat(yarn.giveUps)
        .singleElement()
        .asString()
        .contains("3 executors failed", "Bad option 2");
    assertThat(yarn.asks).isEmpty();
  }

  @Test
  void forgetsFailuresOutsideTheWindow() {
    yarn.start(1, new FailureBudget(most -> 2, Optional.of(Duration.ofMinutes(1))));
    yarn.complete(yarn.grant(), 1, "");
    yarn.advance(Duration.ofMinutes(2));
    yarn.complete(yarn.grant(), 1, "");
    assertThat(yarn.giveUps).isEmpty();

    yarn.complete(yarn.grant(), 1, "");
    assertThat(yarn.giveUps).hasSize(1);
  }

  @Test
  void releasesADisconnectedExecutorWhoseContainerLingers() {
    yarn.start(1, 3);
    yarn.grant();
    allocator.disconnected(FIRST);
    yarn.advance(ExecutorAllocator.EXIT_TIME.minusMillis(1));
    assertThat(yarn.losses).isEmpty();

    yarn.advance(Duration.ofMillis(1));
    assertThat(yarn.losses).containsOnlyKeys(FIRST);
    assertThat(yarn.held).isEmpty();
    assertThat(yarn.asks).hasSize(1);
  }

  @Test
  void replacesAnExecutorThatNeverRegistersAndKeepsOneThatDoes() {
    yarn.start(2, 3);
    ContainerId good = yarn.grant();
    yarn.grant();
    allocator.registered(FIRST);
    yarn.advance(FakeYarn.START_TIME);

    assertThat(yarn.held).containsExactly(good);
    assertThat(yarn.losses.get(new ExecutorId(2)).message()).contains("startTimeout");
    assertThat(yarn.asks).hasSize(1);
  }

  @Test
  void drainsOnceOnAPreemptionNoticeAndReplacesIfNoKillFollows() {
    yarn.start(1, 1);
    ContainerId container = yarn.grant();
    allocator.preempting(container);
    assertThat(yarn.draining).isEmpty();

    allocator.registered(FIRST);
    allocator.preempting(container);
    assertThat(yarn.draining).containsExactly(FIRST);

    yarn.advance(ExecutorAllocator.DRAIN_TIME);
    assertThat(yarn.held).isEmpty();
    assertThat(yarn.asks).hasSize(1);
  }

  @Test
  void aGrantFromBeforeAResourceManagersRestartIsNoFailure() {
    yarn.start(1, 1);
    allocator.launchFailed(yarn.grant(), "allocated by a previous RM", true);

    assertThat(yarn.giveUps).isEmpty();
    assertThat(yarn.asks).hasSize(1);
  }

  @Test
  void theLimitOnFailuresFollowsTheHighestTarget() {
    yarn.start(1, new FailureBudget(most -> most, Optional.empty()));
    for (int target : List.of(2, 1)) {
      allocator.follow(new ExecutorDemand(OptionalInt.of(target), Set.of(), Map.of(), Set.of()));
    }
    yarn.complete(yarn.grant(), 1, "");
    assertThat(yarn.giveUps).isEmpty();

    yarn.complete(yarn.grant(), 1, "");
    assertThat(yarn.giveUps).hasSize(1);
  }
}
