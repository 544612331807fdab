package dev.spindle.executor.process;

import static dev.spindle.executor.process.LoopbackCluster.node;
import static dev.spindle.executor.process.LoopbackCluster.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.executor.process.LoopbackCluster.FakeExecutor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransferTest {
  private static final ShuffleRange RANGE = new ShuffleRange(3, List.of(9L, 1L << 40, 2L), 5);
  private static final BlockId BLOCK = BlockId.ofPartition(1, 2);
  private static final int MIB = 1 << 20;

  private final CompletableFuture<Void> testOver = new CompletableFuture<>();
  private LoopbackCluster cluster;
  private FakeExecutor server;
  private FakeExecutor reader;

  private void start(Map<String, String> settings) throws Exception {
    cluster = new LoopbackCluster(settings);
    server = cluster.join(1, 1);
    reader = cluster.join(2, 2);
  }

  @AfterEach
  void stop() {
    testOver.complete(null);
    cluster.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 127, 128, 262_144, 262_145, 30_000_000})
  void shuffleDataOfAnySizeArrivesWhole(int size) throws Exception {
    start(Map.of());
    byte[] data = randomBytes(size);
    server.blocks.shuffles =
        range -> new ByteArrayInputStream(range.equals(RANGE) ? data : new byte[2]);

    try (InputStream stream = fetch()) {
      assertThat(Arrays.mismatch(stream.readAllBytes(), data)).isEqualTo(-1);
      assertThat(stream.read()).isEqualTo(-1);
    }
  }

  @Test
  void aSlowReaderHoldsBackOnlyItsOwnTransfer() throws Exception {
    start(Map.of());
    Endless endless = new Endless();
    server.blocks.shuffles = range -> endless;
    try (InputStream slow = fetch()) {
      slow.skipNBytes(MIB);

      server.blocks.shuffles = range -> new Endless();
      try (InputStream fast = fetch()) {
        fast.skipNBytes(100 * MIB);
      }

      assertThat(endless.served.get()).isLessThan(6 * MIB);
      slow.skipNBytes(10 * MIB);
    }
  }

  @Test
  void closingEarlyClosesTheSource() throws Exception {
    start(Map.of());
    Endless endless = new Endless();
    server.blocks.shuffles = range -> endless;

    try (InputStream stream = fetch()) {
      assertThat(stream.read()).isZero();
    }

    assertThat(endless.closed).succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void anotherExecutorOfTheNodeGoesOnWhereADeadOneStopped() throws Exception {
    start(Map.of());
    FakeExecutor neighbour = cluster.join(3, 1);
    cluster.catchUp(reader);
    byte[] data = randomBytes(20 * MIB);
    Mailbox<FakeExecutor> asked = new Mailbox<>();
    for (FakeExecutor executor : List.of(server, neighbour)) {
      executor.blocks.shuffles =
          range -> {
            asked.put(executor);
            return new ByteArrayInputStream(data);
          };
    }

    ByteArrayOutputStream received = new ByteArrayOutputStream();
    try (InputStream stream = fetch()) {
      received.write(stream.readNBytes(MIB + 17));
      FakeExecutor first = asked.take();
      first.process.close();
      stream.transferTo(received);
      assertThat(asked.take()).isNotSameAs(first);
    }

    assertThat(Arrays.mismatch(received.toByteArray(), data)).isEqualTo(-1);
  }

  @Test
  void theDeathOfANodesOnlyExecutorIsNeverTakenForTheEndOfTheData() throws Exception {
    start(Map.of());
    server.blocks.shuffles = range -> new Endless();

    try (InputStream stream = fetch()) {
      stream.skipNBytes(MIB);
      server.process.close();
      assertThatThrownBy(() -> stream.transferTo(OutputStream.nullOutputStream()))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("node 127.0.0.1:1");
    }
  }

  @Test
  void aNodeWithoutExecutorsFailsAtOnceAndSoDoesAFetchUnderWay() throws Exception {
    start(Map.of());
    server.blocks.shuffles = range -> stallingAfter(MIB);

    try (InputStream underWay = fetch()) {
      underWay.skipNBytes(MIB);
      cluster.server.executorExited(server.id, new ExecutorLoss("frozen", false, false));
      cluster.catchUp(reader);

      assertThatThrownBy(this::fetch)
          .isInstanceOf(IOException.class)
          .hasMessageContaining("no live executor");
      assertThatThrownBy(underWay::read)
          .isInstanceOf(IOException.class)
          .hasMessageNotContaining("sent nothing");
    }
  }

  @Test
  void aStalledTransferIsGivenUp() throws Exception {
    start(Map.of("spark.executor.heartbeatInterval", "50ms", "spark.network.timeout", "1s"));
    server.blocks.shuffles = range -> stallingAfter(MIB);

    try (InputStream stream = fetch()) {
      assertThatThrownBy(stream::readAllBytes)
          .isInstanceOf(IOException.class)
          .hasMessageContaining("sent nothing for 1000 ms");
    }
  }

  @Test
  void aWaitingReaderCanBeInterrupted() throws Exception {
    start(Map.of());
    server.blocks.shuffles = range -> stallingAfter(0);

    try (InputStream stream = fetch()) {
      Thread.currentThread().interrupt();
      assertThatThrownBy(stream::read).isInstanceOf(InterruptedIOException.class);
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void aServersDiskErrorReachesTheReader() throws Exception {
    start(Map.of());
    server.blocks.shuffles =
        range -> {
          throw new IOException("Input/output error");
        };

    try (InputStream stream = fetch()) {
      assertThatThrownBy(stream::read)
          .isInstanceOf(IOException.class)
          .hasMessageContainingAll("executor 1", "Input/output error");
    }
  }

  @Test
  void aBlockComesFromTheHolderThatIsAskedIfItStillHasIt() throws Exception {
    start(Map.of());
    assertThat(reader.link().holdersOf(BLOCK)).isEmpty();
    cluster.holders.put(BLOCK, List.of(server.id, reader.id));
    assertThat(reader.link().holdersOf(BLOCK)).containsExactly(reader.id, server.id);

    for (ExecutorId holder : List.of(ExecutorId.DRIVER, new ExecutorId(9), server.id)) {
      assertThat(reader.link().fetchBlock(BLOCK, holder)).isEmpty();
    }
    cluster.driverBlocks.blocks.put(BLOCK, randomBytes(5 * MIB));
    server.blocks.blocks.put(BLOCK, new byte[0]);
    assertThat(Arrays.mismatch(fetchBlock(ExecutorId.DRIVER), randomBytes(5 * MIB))).isEqualTo(-1);
    assertThat(fetchBlock(server.id)).isEmpty();
  }

  private InputStream fetch() throws IOException {
    return reader.link().fetchShuffle(node(1), RANGE);
  }

  private byte[] fetchBlock(ExecutorId holder) throws IOException {
    try (InputStream stream = reader.link().fetchBlock(BLOCK, holder).orElseThrow()) {
      return stream.readAllBytes();
    }
  }

  private InputStream stallingAfter(int bytes) {
    InputStream stall =
        new Endless() {
          @Override
          public int read(byte[] target, int offset, int length) {
            testOver.join();
            return -1;
          }
        };
    return new SequenceInputStream(new ByteArrayInputStream(new byte[bytes]), stall);
  }

  private static class Endless extends InputStream {
    final AtomicLong served = new AtomicLong();
    final CompletableFuture<Void> closed = new CompletableFuture<>();

    @Override
    public int read() {
      served.incrementAndGet();
      return 0;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      Arrays.fill(target, offset, offset + length, (byte) 0);
      served.addAndGet(length);
      return length;
    }

    @Override
    public void close() {
      closed.complete(null);
    }
  }
}
