package dev.spindle.core.cluster;

import java.io.Serializable;
import java.util.Locale;

/** Names stored bytes: a cached partition, a chunk of a broadcast, an added file or a result. */
public record BlockId(Kind kind, int owner, int index) implements Serializable {
  /** What {@code owner} is the id of. */
  public enum Kind {
    RDD,
    BROADCAST,
    FILE,
    RESULT
  }

  public static BlockId ofPartition(int rddId, int partition) {
    return new BlockId(Kind.RDD, rddId, partition);
  }

  public boolean hasSameOwner(BlockId other) {
    return kind == other.kind && owner == other.owner;
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + "_" + owner + "_" + index;
  }
}
