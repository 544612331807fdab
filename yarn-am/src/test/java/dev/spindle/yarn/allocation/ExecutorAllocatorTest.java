package dev.spindle.yarn.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.yarn.allocation.ExecutorAllocator.Ask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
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

  private void start(int executors, int maxFailures) {
    allocator.start(SMALL, executors, FIRST, new FailureBudget(maxFailures, Optional.empty()));
  }

  @Test
  void releasesGrantsBeyondTheTarget() {
    start(2, 3);
    Ask ask = yarn.asks.get(0);
    List<ContainerId> wanted = List.of(yarn.grant(), yarn.grant());
    yarn.grant(ask);

    assertThat(yarn.held).containsExactlyElementsOf(wanted);
    assertThat(yarn.launched).containsOnlyKeys(wanted);
    assertThat(allocator.awaitsNews()).isFalse();
  }

  @Test
  void launchesReservedContainersOnlyWhenAContextStarts() {
    allocator.reserve(SMALL, 2);
    ContainerId early = yarn.grant();
    assertThat(yarn.launched).isEmpty();

    start(2, 3);
    assertThat(yarn.launched).containsOnlyKeys(early);
    assertThat(yarn.asks).hasSize(1);
  }

  @Test
  void asksAgainWhenTheProgramChoosesAnotherSize() {
    allocator.reserve(LARGE, 2);
    Ask stale = yarn.asks.get(0);
    yarn.grant();

    start(1, 3);
    yarn.grant(stale);
    assertThat(yarn.held).isEmpty();
    assertThat(yarn.asks).extracting(Ask::size).containsExactly(SMALL);
  }

  @Test
  void replacesALostContainerOnceHoweverOftenItIsReported() {
    start(1, 3);
    ContainerId container = yarn.grant();
    yarn.complete(container, 1, "");
    yarn.complete(container, 1, "");
    allocator.launchFailed(container, "too late");

    assertThat(yarn.asks).hasSize(1);
    assertThat(yarn.launched.get(yarn.grant())).isEqualTo(new ExecutorId(2));
  }

  @Test
  void releasesAndReplacesAContainerThatCouldNotBeLaunched() {
    start(1, 3);
    allocator.launchFailed(yarn.grant(), "connection refused");

    assertThat(yarn.held).isEmpty();
    assertThat(yarn.asks).hasSize(1);
    assertThat(yarn.losses.get(FIRST).message()).contains("connection refused");
  }

  @ParameterizedTest
  @CsvSource({"-100,true", "-101,true", "-102,false", "-105,false", "-106,false", "-108,false"})
  void blamesNobodyForWhatTheClusterDoes(int exitStatus, boolean filesLost) {
    start(1, 1);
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
    start(1, 3);
    yarn.complete(
        yarn.grant(),
        ContainerExitStatus.KILLED_EXCEEDED_PMEM,
        "1.1 GB of 1 GB physical memory used.\nDump of the tree");

    ExecutorLoss loss = yarn.losses.get(FIRST);
    assertThat(loss.blamesTasks()).isTrue();
    assertThat(loss.message())
        .contains("1.1 GB of 1 GB", "spark.executor.memoryOverhead")
        .doesNotContain("Dump");
  }

  @Test
  void givesUpWithTheLastStderrWhenEveryExecutorDies() {
    start(2, 3);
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
    allocator.start(SMALL, 1, FIRST, new FailureBudget(2, Optional.of(Duration.ofMinutes(1))));
    yarn.complete(yarn.grant(), 1, "");
    yarn.advance(Duration.ofMinutes(2));
    yarn.complete(yarn.grant(), 1, "");
    assertThat(yarn.giveUps).isEmpty();

    yarn.complete(yarn.grant(), 1, "");
    assertThat(yarn.giveUps).hasSize(1);
  }

  @Test
  void releasesADisconnectedExecutorWhoseContainerLingers() {
    start(1, 3);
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
  void holdsTheTargetThroughAnyEventsAndNothingAfterStopping() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      FakeYarn cluster = new FakeYarn();
      int target = 1 + random.nextInt(5);
      cluster.allocator.start(SMALL, target, FIRST, new FailureBudget(1000, Optional.empty()));
      Ask ask = cluster.asks.get(0);
      List<ContainerId> seen = new ArrayList<>(List.of(cluster.grant()));
      for (int step = 0; step < 100; step++) {
        ContainerId any = seen.get(random.nextInt(seen.size()));
        switch (random.nextInt(6)) {
          case 0 ->
              cluster.complete(any, random.nextBoolean() ? 1 : ContainerExitStatus.PREEMPTED, "");
          case 1 -> cluster.allocator.launchFailed(any, "refused");
          case 2 -> cluster.allocator.disconnected(new ExecutorId(1 + random.nextInt(seen.size())));
          case 3 -> cluster.advance(Duration.ofSeconds(random.nextInt(15)));
          default -> seen.add(cluster.grant(ask));
        }
        assertThat(cluster.held.size() + cluster.asks.size()).as("seed %d", seed).isEqualTo(target);
      }
      int losses = cluster.losses.size();
      cluster.allocator.stop();
      cluster.advance(ExecutorAllocator.EXIT_TIME);
      assertThat(cluster.held).as("seed %d", seed).isEmpty();
      assertThat(cluster.asks).as("seed %d", seed).isEmpty();
      assertThat(cluster.losses).as("seed %d", seed).hasSize(losses);
    }
  }
}
