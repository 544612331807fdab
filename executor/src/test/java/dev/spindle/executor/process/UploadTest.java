package dev.spindle.executor.process;

import static dev.spindle.executor.process.LoopbackCluster.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.common.SpindleException;
import dev.spindle.executor.process.LoopbackCluster.FakeExecutor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UploadTest {
  private static final BlockId BLOCK = BlockId.ofPartition(1, 2);
  private static final long TAG = 1L << 40;

  private final ByteArrayOutputStream received = new ByteArrayOutputStream();
  private final Mailbox<String> calls = new Mailbox<>();
  private final CompletableFuture<Void> testOver = new CompletableFuture<>();
  private volatile Runnable beforeWrite = () -> {};
  private LoopbackCluster cluster;
  private FakeExecutor receiver;
  private FakeExecutor sender;

  private void start(Map<String, String> settings) throws Exception {
    cluster = new LoopbackCluster(settings);
    receiver = cluster.join(1, 1);
    sender = cluster.join(2, 2);
    receiver.blocks.receiver = this::receive;
    cluster.driverBlocks.receiver = this::receive;
  }

  @AfterEach
  void stop() {
    testOver.complete(null);
    cluster.close();
  }

  private BlockSink receive(BlockId block, long tag) {
    calls.put(block + " " + tag);
    return new BlockSink() {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        beforeWrite.run();
        received.write(bytes, offset, length);
      }

      @Override
      public void commit() {
        calls.put("commit");
      }

      @Override
      public void close() {
        calls.put("close");
      }
    };
  }

  private void sendForEver() throws IOException {
    try (BlockSink sink = sender.link().sendBlock(BLOCK, TAG, receiver.id)) {
      while (true) {
        sink.write(new byte[1 << 20]);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"0,0", "0,5000000", "1,1", "1,5000000"})
  void aBlockArrivesWholeThoughItsWriterReusesTheBuffer(int target, int size) throws Exception {
    start(Map.of());
    byte[] buffer = randomBytes(size);
    try (BlockSink sink = sender.link().sendBlock(BLOCK, TAG, new ExecutorId(target))) {
      sink.write(buffer);
      Arrays.fill(buffer, (byte) 0);
      sink.commit();
    }

    assertThat(Arrays.mismatch(received.toByteArray(), randomBytes(size))).isEqualTo(-1);
    assertThat(List.of(calls.take(), calls.take(), calls.take()))
        .containsExactly(BLOCK + " " + TAG, "commit", "close");
  }

  @Test
  void aBlockThatIsGivenUpIsDiscarded() throws Exception {
    start(Map.of());
    try (BlockSink sink = sender.link().sendBlock(BLOCK, TAG, receiver.id)) {
      sink.write(new byte[10]);
      calls.take();
    }

    assertThat(calls.take()).isEqualTo("close");
  }

  @Test
  void aRefusalReachesTheWriterInItsOwnWords() throws Exception {
    start(Map.of());
    beforeWrite =
        () -> {
          throw new SpindleException("Too much.");
        };

    assertThatThrownBy(this::sendForEver)
        .isInstanceOf(SpindleException.class)
        .hasMessage("Too much.");
  }

  @Test
  void aStalledReceiverHoldsTheWriterBackAndIsGivenUp() throws Exception {
    start(Map.of("spark.network.timeout", "2s", "spark.executor.heartbeatInterval", "100ms"));
    beforeWrite = testOver::join;

    assertThatThrownBy(this::sendForEver)
        .isInstanceOf(IOException.class)
        .hasMessageContaining("took nothing");
  }
}
