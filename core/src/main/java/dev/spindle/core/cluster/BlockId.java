package dev.spindle.core.cluster;

import java.io.Serializable;
import java.util.Locale;

/** Names stored bytes: a cached partition, a broadcast value or a file added to the context. */
public record BlockId(Kind kind, int owner, int index) implements Serializable {
  /** What {@code owner} is the id of. */
  public enum Kind {
    RDD,
    BROADCAST,
    FILE
  }

  public static BlockId ofPartition(int rddId, int partition) {
    return new BlockId(Kind.RDD, rddId, partition);
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + "_" + owner + "_" + index;
  }
}
