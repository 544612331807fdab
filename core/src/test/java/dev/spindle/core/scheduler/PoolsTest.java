package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.ManualCluster.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolsTest {
  @TempDir Path folder;

  private ManualCluster fairCluster(String pools, int slots) throws IOException {
    Path file =
        Files.writeString(folder.resolve("pools.xml"), "<allocations>" + pools + "</allocations>");
    ManualCluster cluster = withFile(file.toUri().toString());
    cluster.submit(new FakeStage("a", 20).request(Map.of(JobRequest.POOL, "a")));
    cluster.submit(new FakeStage("b", 20).request(Map.of(JobRequest.POOL, "b")));
    cluster.submit(new FakeStage("c", 20).request(Map.of(JobRequest.POOL, "b")));
    return cluster.withExecutors(1, slots);
  }

  private static ManualCluster withFile(String file) {
    return new ManualCluster(
        Map.of("spark.scheduler.mode", "FAIR", "spark.scheduler.allocation.file", file));
  }

  private static Map<String, Long> shares(ManualCluster cluster) {
    return cluster.live().stream()
        .collect(Collectors.groupingBy(label -> label.substring(0, 1), Collectors.counting()));
  }

  @Test
  void poolsShareEvenlyAndAreFirstComeFirstServedWithin() throws IOException {
    assertThat(shares(fairCluster("", 8))).isEqualTo(Map.of("a", 4L, "b", 4L));
  }

  @Test
  void weightsSetTheShares() throws IOException {
    assertThat(shares(fairCluster("<pool name='b'><weight>3</weight></pool>", 8)))
        .isEqualTo(Map.of("a", 2L, "b", 6L));
  }

  @Test
  void minimumShareComesBeforeWeight() throws IOException {
    String pools =
        "<pool name='a'><weight>1000</weight></pool><pool name='b'><minShare>5</minShare></pool>";

    assertThat(shares(fairCluster(pools, 8))).isEqualTo(Map.of("a", 3L, "b", 5L));
  }

  @Test
  void fairPoolSharesBetweenItsOwnJobs() throws IOException {
    String pools = "<pool name='b'><schedulingMode>FAIR</schedulingMode></pool>";

    assertThat(shares(fairCluster(pools, 8))).isEqualTo(Map.of("a", 4L, "b", 2L, "c", 2L));
  }

  @Test
  void shortJobOvertakesALongOneInAnotherPool() {
    ManualCluster cluster =
        new ManualCluster(Map.of("spark.scheduler.mode", "fair")).withExecutors(1, 2);
    cluster.submit(new FakeStage("long", 100));
    JobHandle quick =
        cluster.submit(new FakeStage("quick", 1).request(Map.of(JobRequest.POOL, "urgent")));

    cluster.succeed("long0", "quick0");

    assertThat(results(quick)).containsExactly("quick0");
    assertThat(cluster.live()).containsExactly("long1", "long2");
  }

  @Test
  void fifoModeIgnoresPools() {
    ManualCluster cluster = new ManualCluster(Map.of());
    cluster.submit(new FakeStage("a", 4).request(Map.of(JobRequest.POOL, "a")));
    cluster.submit(new FakeStage("b", 4).request(Map.of(JobRequest.POOL, "b")));

    assertThat(cluster.withExecutors(1, 2).live()).containsExactly("a0", "a1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "<allocations><pool | line 1",
        "<pools/> | expected <allocations>",
        "<allocations><pool/></allocations> | a pool has no name",
        "<allocations><pool name='a'/><pool name='a'/></allocations> | 'a' is declared twice",
        "<allocations><pool name='a'><weight>0</weight></pool></allocations> | weight of pool 'a' is '0'",
        "<allocations><pool name='a'><minShare>x</minShare></pool></allocations> | minShare of pool 'a'",
        "<allocations><pool name='a'><schedulingMode>x</schedulingMode></pool></allocations> | fifo or fair"
      })
  void badFileIsRefusedByName(String content, String problem) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.xml"), content);

    assertThatThrownBy(() -> withFile(file.toString()))
        .isInstanceOf(SpindleException.class)
        .hasMessageContainingAll(file.toString(), "spark.scheduler.allocation.file", problem);
  }

  @Test
  void fileOnTheClassPathIsReadWithoutBeingNamed() throws IOException {
    Files.writeString(folder.resolve("fairscheduler.xml"), "<allocations><pool/></allocations>");
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, before)) {
      thread.setContextClassLoader(loader);

      assertThatThrownBy(() -> new ManualCluster(Map.of("spark.scheduler.mode", "FAIR")))
          .hasMessageContainingAll("fairscheduler.xml", "a pool has no name");
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  @Test
  void fileCannotPullInAnother() throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "3");
    Path file =
        Files.writeString(
            folder.resolve("entity.xml"),
            "<!DOCTYPE allocations [<!ENTITY w SYSTEM '%s'>]><allocations><pool name='a'><weight>&w;</weight></pool></allocations>"
                .formatted(other.toUri()));

    assertThatThrownBy(() -> withFile(file.toString())).hasMessageContaining("DOCTYPE");
  }

  @Test
  void fileThatIsMissingOrElsewhereIsRefused() {
    assertThatThrownBy(() -> withFile(folder.resolve("none.xml").toString()))
        .hasMessageContainingAll("none.xml", "no such file");
    assertThatThrownBy(() -> withFile("hdfs:///pools.xml")).hasMessageContaining("--files");
  }
}
