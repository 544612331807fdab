package dev.spindle.core.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** A process's bytes, as others see them. Thread-safe. Calls and streams may wait for the disk. */
public interface BlockServer {
  /** Opens shuffle data of this node. A missing or damaged file is described within the stream. */
  InputStream openShuffle(ShuffleRange range) throws IOException;

  /** Opens a block, or returns empty if this process does not hold it. */
  Optional<InputStream> openBlock(BlockId block) throws IOException;

  /**
   * Takes a block: on an executor a replica, and on the driver a result.
   *
   * @param tag a replica's storage level, or the id of a result's task
   */
  BlockSink receiveBlock(BlockId block, long tag) throws IOException;
}
