package dev.spindle.core.shuffle;

import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.pipeline.Specializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A {@link Specializer} template: writes each pair to its partition. */
final class PartitioningSink extends PairSink {
  private final KeyPartitioner partitioner;
  private final PartitionedFile output;

  PartitioningSink(KeyPartitioner partitioner, PartitionedFile output) {
    this.partitioner = partitioner;
    this.output = output;
  }

  @Override
  void add(@Nullable Object key, @Nullable Object value) throws IOException {
    output.add(partitioner.getPartition(key), key, value);
  }
}
