package dev.spindle.core.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * Local bytes that other processes may fetch. Thread-safe. Calls and reads may wait for the disk.
 */
public interface BlockServer {
  /** Opens shuffle data of this node. A missing or damaged file is described within the stream. */
  InputStream openShuffle(ShuffleRange range) throws IOException;

  /** Opens a block, or returns empty if this process does not hold it. */
  Optional<InputStream> openBlock(BlockId block) throws IOException;
}
