package dev.spindle.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.storage.FakeCluster.Member;
import dev.spindle.core.task.Broadcasts;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BroadcastTest {
  private static final int CHUNK_BYTES = 64 << 10;

  private final long[] value = new Random(1).longs(128 << 10).toArray();
  private FakeCluster cluster;
  private Member first;
  private Broadcasts.Key key;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    cluster = new FakeCluster(folder);
    first = cluster.join(1, "a");
    key = broadcast(0, value, Long.MAX_VALUE);
  }

  private Broadcasts.Key broadcast(int id, Object given, long maxWholeBytes) throws Exception {
    BroadcastChunks chunks = new BroadcastChunks(id, CHUNK_BYTES, cluster.driverBlocks::put);
    BroadcastValues.write(given, maxWholeBytes, chunks, cluster.codecs);
    return chunks.finish();
  }

  private static Object read(Member member, Broadcasts.Key key) {
    RunningTask task = member.startTask();
    try {
      return member.blocks.broadcasts().value(key, task);
    } finally {
      member.succeed(task);
    }
  }

  private static byte[] withFlippedBit(byte[] bytes) {
    byte[] copy = bytes.clone();
    copy[copy.length / 2] ^= 1;
    return copy;
  }

  @Test
  void concurrentTasksShareOneCopyThatIsFetchedOnce() {
    List<Object> seen =
        IntStream.range(0, 8).parallel().mapToObj(task -> read(first, key)).toList();

    assertThat(seen).allSatisfy(copy -> assertThat(copy).isSameAs(seen.get(0)).isEqualTo(value));
    assertThat(cluster.fetchedFrom).hasSize(key.chunkCount()).hasSizeGreaterThan(10);
  }

  @Test
  void laterExecutorsFetchFromPeersInsteadOfTheDriver() {
    read(first, key);
    cluster.fetchedFrom.clear();

    assertThat(read(cluster.join(2, "b"), key)).isEqualTo(value);
    assertThat(cluster.fetchedFrom).containsOnly(first.id);
  }

  @Test
  void chunkDamagedOnTheWireOrOnDiskComesFromTheDriver() throws IOException {
    read(first, key);
    cluster.wire = BroadcastTest::withFlippedBit;
    assertThat(read(cluster.join(2, "b"), key)).isEqualTo(value);

    Path file = first.files().get(0);
    Files.write(file, withFlippedBit(Files.readAllBytes(file)));
    first.blocks.evict(FakeCluster.POOL_BYTES);
    System.gc();
    cluster.fetchedFrom.clear();
    assertThat(read(first, key)).isEqualTo(value);
    assertThat(cluster.fetchedFrom).containsExactly(ExecutorId.DRIVER);
  }

  @Test
  void chunkDamagedAtTheDriverIsAnErrorAndNeverAValue() {
    cluster.driverBlocks.compute(BroadcastChunks.name(0, 3), (id, bytes) -> withFlippedBit(bytes));

    assertThatThrownBy(() -> read(first, key)).hasMessageContainingAll("broadcast 0", "checksum");
  }

  @Test
  void valueCountsAsStorageAndIsEvictedOnlyWhileUnused() throws IOException {
    RunningTask task = first.startTask();
    Object copy = first.blocks.broadcasts().value(key, task);
    first.blocks.evict(FakeCluster.POOL_BYTES);
    assertThat(first.memory.storageUsed()).isBetween(1L << 20, 2L << 20);

    first.succeed(task);
    first.blocks.evict(FakeCluster.POOL_BYTES);
    assertThat(first.memory.storageUsed()).isZero();
    assertThat(read(first, key)).isSameAs(copy);

    first.blocks.removeAll(BlockId.Kind.BROADCAST, 0).run();
    assertThat(first.memory.storageUsed()).isZero();
    assertThat(first.files()).isEmpty();
  }

  @Test
  void valueLargerThanThePoolStillArrives() throws Exception {
    byte[] large = new byte[(int) (2 * FakeCluster.POOL_BYTES)];

    assertThat(read(first, broadcast(1, large, Long.MAX_VALUE))).isEqualTo(large);
  }

  static Stream<Object[]> values() {
    Map<String, Integer> map = new HashMap<>(Map.of("a", 1, "b", 2));
    map.put(null, null);
    return Stream.of(
            null,
            "text",
            map,
            new ArrayList<>(Arrays.asList(1, null, "x")),
            new HashSet<>(List.of(1, 2)),
            new String[] {"a", null},
            new double[][] {{1}, {2, 3}},
            new LinkedHashSet<>(List.of(2, 1)))
        .map(each -> new Object[] {each});
  }

  @ParameterizedTest
  @MethodSource("values")
  void valueTooLargeForOneRecordTravelsByElement(Object given) throws Exception {
    Object copy = read(first, broadcast(1, given, 0));

    assertThat(copy).isEqualTo(given);
    if (given != null) {
      assertThat(copy).hasSameClassAs(given);
    }
  }

  @Test
  void encodedFormMayExceedTwoGibibytes() throws Exception {
    AtomicLong kept = new AtomicLong();
    BroadcastChunks chunks =
        new BroadcastChunks(1, 256 << 10, (id, bytes) -> kept.addAndGet(bytes.length));
    // An element that repeats is encoded each time once the list is split.
    List<byte[]> list = new ArrayList<>(Collections.nCopies(8_400, new byte[256 << 10]));
    BroadcastValues.write(list, 0, chunks, cluster.codecs);

    assertThat(chunks.finish().bytes()).isGreaterThan(1L << 31).isLessThan(kept.get());
  }
}
