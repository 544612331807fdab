package dev.spindle.executor.process;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockServer;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ShuffleRange;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Serves what a test puts in it. */
public final class FakeBlocks implements BlockServer {
  interface ShuffleSource {
    InputStream open(ShuffleRange range) throws IOException;
  }

  interface Receiver {
    BlockSink receive(BlockId block, long tag) throws IOException;
  }

  volatile Receiver receiver =
      (block, tag) -> {
        throw new IOException("no room");
      };
  final Map<BlockId, byte[]> blocks = new ConcurrentHashMap<>();
  volatile ShuffleSource shuffles = range -> InputStream.nullInputStream();

  @Override
  public InputStream openShuffle(ShuffleRange range) throws IOException {
    return shuffles.open(range);
  }

  @Override
  public BlockSink receiveBlock(BlockId block, long tag) throws IOException {
    return receiver.receive(block, tag);
  }

  @Override
  public Optional<InputStream> openBlock(BlockId block) {
    return Optional.ofNullable(blocks.get(block)).map(ByteArrayInputStream::new);
  }
}
