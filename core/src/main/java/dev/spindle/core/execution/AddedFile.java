package dev.spindle.core.execution;

import dev.spindle.core.cluster.BlockId;
import java.io.Serializable;

/**
 * A file or jar that the program added to its context. The {@code name} is relative to the files'
 * root.
 */
public record AddedFile(int id, String name, boolean isJar) implements Serializable {
  public BlockId block() {
    return new BlockId(BlockId.Kind.FILE, id, 0);
  }
}
