package dev.spindle.core.driver;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockServer;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.storage.BlockManagerMaster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What the driver serves to executors: encoded broadcast values and added files. Thread-safe. */
final class DriverBlocks implements BlockServer {
  private interface Content {
    InputStream open() throws IOException;
  }

  private final BlockManagerMaster master;
  private final Map<BlockId, Content> contents = new ConcurrentHashMap<>();

  DriverBlocks(BlockManagerMaster master) {
    this.master = master;
  }

  void put(BlockId block, byte[] bytes) {
    contents.put(block, () -> new ByteArrayInputStream(bytes));
  }

  void put(BlockId block, Path file) {
    contents.put(block, () -> Files.newInputStream(file));
  }

  void remove(BlockId block) {
    contents.remove(block);
  }

  /** The holders of a block, the driver included. */
  List<ExecutorId> locate(BlockId block) {
    return contents.containsKey(block) ? List.of(ExecutorId.DRIVER) : master.locations(block);
  }

  @Override
  public InputStream openShuffle(ShuffleRange range) throws IOException {
    throw new IOException("The driver holds no shuffle files");
  }

  @Override
  public Optional<InputStream> openBlock(BlockId block) throws IOException {
    Content content = contents.get(block);
    return content == null ? Optional.empty() : Optional.of(content.open());
  }
}
