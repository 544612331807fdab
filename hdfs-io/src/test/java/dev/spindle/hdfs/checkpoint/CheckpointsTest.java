package dev.spindle.hdfs.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.hdfs.Engine;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;
import scala.Tuple3;

class CheckpointsTest {
  private static final AtomicInteger COMPUTED = new AtomicInteger();

  private final Engine engine = new Engine();
  @TempDir Path folder;

  record Point(int x, String label) implements Serializable {}

  static final class Tally implements Serializable {
    final long total;

    Tally(long total) {
      this.total = total;
    }
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void afterTheNextJobAnRddIsReadFromItsFiles() throws Exception {
    List<Integer> numbers = IntStream.range(0, 100_000).boxed().toList();
    List<String> expected = numbers.stream().map(number -> "record " + number).toList();
    RDD<String> rdd =
        engine
            .parallelize(numbers, 3)
            .map(
                number -> {
                  COMPUTED.incrementAndGet();
                  return "record " + number;
                });
    Checkpoints checkpoints = checkpoints();
    rdd.markForCheckpoint(checkpoints::save);
    assertThat(checkpoints.folderOf(rdd)).isEmpty();
    assertThat(engine.driver.collect(rdd)).isEqualTo(expected);

    COMPUTED.set(0);
    assertThat(engine.driver.collect(rdd)).isEqualTo(expected);
    assertThat(COMPUTED).hasValue(0);
    try (Engine later = new Engine()) {
      assertThat(
              later.driver.collect(
                  Checkpoints.open(
                      later.driver.lineage(), later.conf, checkpoints.folderOf(rdd).orElseThrow())))
          .isEqualTo(expected);
    }
  }

  @Test
  void aMapThatRunsAgainFromTheCheckpointOfRandomRowsSeesWhatTheFirstJobSaw() throws Exception {
    Path local = folder.resolve("local");
    try (Engine own = new Engine("spark.local.dir", local.toString())) {
      RDD<Tuple2<Integer, Integer>> drawn =
          own.parallelize(IntStream.range(0, 1000).boxed().toList(), 3)
              .map(row -> new Tuple2<>(ThreadLocalRandom.current().nextInt(), row));
      drawn.markForCheckpoint(new Checkpoints(own.driver, own.conf, folder.toString())::save);
      RDD<Tuple2<Integer, Integer>> shuffled = Pairs.partition(drawn, new ByHash(4));
      RDD<Tuple2<Integer, Integer>> reshuffled = Pairs.partition(shuffled, new ByHash(5));
      List<Tuple2<Integer, Integer>> first = own.driver.collect(reshuffled);
      assertThat(drawn.isCheckpointed()).isTrue();
      try (Stream<Path> files = Files.walk(local)) {
        Files.delete(
            files
                .filter(file -> file.toString().matches(".*/shuffle-0/.*data"))
                .findFirst()
                .orElseThrow());
      }

      List<Tuple2<Integer, Integer>> both =
          own.driver.collect(own.driver.lineage().union(List.of(reshuffled, shuffled)));
      assertThat(both).hasSize(2000);
      assertThat(Set.copyOf(both)).hasSize(1000).isEqualTo(Set.copyOf(first));
    }
  }

  @Test
  void aFailedCheckpointLeavesNothing() throws IOException {
    Checkpoints checkpoints = checkpoints();
    assertThatThrownBy(
            () -> checkpoints.save(engine.parallelize(List.of(1, 0), 2).map(number -> 1 / number)))
        .hasMessageContaining("by zero");
    assertThat(Path.of(URI.create(checkpoints.folder()))).isEmptyDirectory();
  }

  @Test
  void damageIsFoundWithoutTheFileSystemsChecksums() throws Exception {
    Path saved = save(List.of("one", "two"), 1);
    Path part = saved.resolve(Engine.names(saved).get(1));
    byte[] bytes = Files.readAllBytes(part);
    for (int at = 0; at < bytes.length; at++) {
      byte[] flipped = bytes.clone();
      flipped[at] ^= 4;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(bytes, at))) {
        Files.write(part, damaged);
        assertThatThrownBy(() -> read(saved)).hasMessageContaining(part + " is damaged");
      }
    }
    Files.delete(part);
    assertThatThrownBy(() -> read(saved)).hasMessageContaining("has lost its file");
  }

  @Test
  void aManifestThatIsLaterShortOrMissingIsNamed() throws Exception {
    Path saved = save(List.of("one", "two"), 2);
    Path manifest = saved.resolve("_manifest");
    List<String> lines = Files.readAllLines(manifest);
    Files.write(manifest, lines.subList(0, 2));
    assertThatThrownBy(() -> read(saved)).hasMessageContaining("_manifest is damaged");
    Files.writeString(manifest, "spindle-checkpoint version=2 parts=0\n");
    assertThatThrownBy(() -> read(saved)).hasMessageContaining("later release");
    Files.delete(manifest);
    assertThatThrownBy(() -> read(saved)).hasMessageContaining("not a finished");
  }

  /**
   * The files are what {@code save(sampleRecords(), 2)} wrote. If a change to the codecs or the
   * pages breaks this test, it breaks users' checkpoints.
   */
  @Test
  void readsVersionOneOfTheFormat() throws Exception {
    assertThat(read(Path.of(getClass().getResource("version-1").toURI())))
        .usingRecursiveComparison()
        .withStrictTypeChecking()
        .isEqualTo(sampleRecords());
  }

  static List<Object> sampleRecords() {
    return new ArrayList<>(
        Arrays.asList(
            null,
            true,
            (byte) 1,
            (short) -2,
            'c',
            4,
            Long.MIN_VALUE,
            0.5f,
            -0.25,
            "plain",
            "é日😀",
            new int[] {1, 2},
            new byte[] {3},
            new String[] {"a", null},
            new Tuple2<>("key", 7L),
            new Tuple3<>(1, 2, 3),
            new ArrayList<>(List.of(1, 2)),
            new HashMap<>(Map.of("k", 1)),
            new TreeSet<>(Set.of("a", "b")),
            DayOfWeek.MONDAY,
            new BigDecimal("1.50"),
            LocalDate.of(2027, 1, 2),
            new Point(3, "record"),
            new Tally(5),
            new Text("writable"),
            new LongWritable(6),
            "compressed ".repeat(1_000)));
  }

  private Checkpoints checkpoints() throws IOException {
    return new Checkpoints(engine.driver, engine.conf, folder.toString());
  }

  private Path save(List<?> records, int slices) throws Exception {
    RDD<?> rdd = engine.parallelize(records, slices);
    Checkpoints checkpoints = checkpoints();
    checkpoints.save(rdd);
    Path saved = Path.of(URI.create(checkpoints.folderOf(rdd).orElseThrow()));
    for (String name : Engine.names(saved)) {
      Files.delete(saved.resolve("." + name + ".crc"));
    }
    return saved;
  }

  private List<Object> read(Path saved) {
    return engine.driver.collect(
        Checkpoints.open(engine.driver.lineage(), engine.conf, saved.toString()));
  }
}
