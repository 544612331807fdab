package dev.spindle.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.NodeId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Executors 1 and 2 are in the left rack, and executor 3 in the right. */
class LocalityTest {
  private static ManualCluster racked(Map<String, String> settings) {
    ManualCluster cluster = new ManualCluster(settings);
    cluster.racks.putAll(
        Map.of(
            "host1", "left", "host2", "left", "store", "left", "host3", "right", "far", "right"));
    return cluster.withExecutors(3, 1);
  }

  private static FakeStage storedOn(String name, String... hosts) {
    FakeStage stage = new FakeStage(name, hosts.length);
    stage.storedOn = partition -> List.of(hosts[partition]);
    return stage;
  }

  @Test
  void taskWhoseHostHasNoExecutorStaysInItsRack() {
    ManualCluster cluster = racked(Map.of());

    cluster.submit(storedOn("r", "far", "store", "store"));

    assertThat(cluster.liveOn(3)).containsExactly("r0");
    assertThat(cluster.live()).hasSize(3);
  }

  @Test
  void taskWaitsForItsHostAndThenForItsRack() {
    ManualCluster cluster = racked(Map.of("spark.locality.wait.rack", "2s"));
    cluster.submit(storedOn("busy", "host1", "host2"));
    cluster.submit(storedOn("r", "host1"));

    cluster.pass(Duration.ofMillis(2499));
    assertThat(cluster.liveOn(3)).isEmpty();
    cluster.pass(Duration.ofMillis(1));

    assertThat(cluster.liveOn(3)).containsExactly("r0");
  }

  @Test
  void slotInTheRackIsTakenOnceTheWaitForTheHostIsOver() {
    ManualCluster cluster = racked(Map.of());
    cluster.submit(storedOn("busy", "host1"));
    cluster.submit(storedOn("r", "host1"));
    assertThat(cluster.live()).containsExactly("busy0");

    cluster.pass(Duration.ofMillis(500));

    assertThat(cluster.liveOn(2)).containsExactly("r0");
  }

  @Test
  void taskCanBeMadeToWaitForTheProcessThatHasItsCache() {
    ManualCluster cluster = new ManualCluster(Map.of("spark.locality.wait.process", "1s"));
    cluster.addExecutor(1, new NodeId("host", 1), 1);
    cluster.addExecutor(2, new NodeId("host", 1), 1);
    FakeStage stage = new FakeStage("r", 2);
    stage.cachedOn = partition -> List.of(1);
    cluster.submit(stage);
    assertThat(cluster.liveOn(2)).isEmpty();

    cluster.pass(Duration.ofSeconds(1));

    assertThat(cluster.liveOn(2)).containsExactly("r1");
  }

  @Test
  void racksAreLookedUpOncePerHostWhileTheStageIsPrepared() {
    ManualCluster cluster = racked(Map.of());
    cluster.holdPreparations(true);
    cluster.submit(storedOn("r", "far", "far", "store"));
    assertThat(cluster.rackLookUps).isEmpty();

    cluster.holdPreparations(false);

    assertThat(cluster.rackLookUps).containsExactlyInAnyOrder("far", "store");
  }
}
