package dev.spindle.api.transform;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** Spark's rules for the partitioner of a transformation that is given none. */
public final class Partitioners {
  /**
   * An input's partitioner is passed over if the largest input has this many times its partitions.
   */
  private static final int TOO_COARSE = 10;

  private Partitioners() {}

  /**
   * An input's own partitioner if that saves a shuffle without losing much parallelism, and else
   * hashing.
   */
  public static Partitioner forInputs(Settings settings, List<? extends RDD<?>> inputs) {
    int mostPartitions = 0;
    Partitioner finest = null;
    for (RDD<?> input : inputs) {
      mostPartitions = Math.max(mostPartitions, input.partitionCount());
      Partitioner own = of(input);
      if (own != null && own.numPartitions() > (finest == null ? 0 : finest.numPartitions())) {
        finest = own;
      }
    }
    int wanted = settings.find(CoreSettings.DEFAULT_PARALLELISM).orElse(mostPartitions);
    if (finest != null
        && (mostPartitions < (long) TOO_COARSE * finest.numPartitions()
            || wanted <= finest.numPartitions())) {
      return finest;
    }
    return new HashPartitioner(wanted);
  }

  /** The RDD's own partitioner, or else hashing into as many partitions as it has. */
  public static Partitioner sameAs(RDD<?> rdd) {
    Partitioner own = of(rdd);
    return own != null ? own : new HashPartitioner(rdd.partitionCount());
  }

  /** The RDD's partitioner, if it has one that programs can see. */
  public static @Nullable Partitioner of(RDD<?> rdd) {
    return rdd.partitioner().orElse(null) instanceof Partitioner own ? own : null;
  }
}
