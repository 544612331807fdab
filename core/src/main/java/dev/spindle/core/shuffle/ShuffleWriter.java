package dev.spindle.core.shuffle;

import dev.spindle.core.cluster.MapStatus;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.page.Extents;
import dev.spindle.core.page.LocalFile;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import dev.spindle.core.task.RunningTask;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one map attempt's output. */
public final class ShuffleWriter {
  private ShuffleWriter() {}

  /** Consumes the pairs. If the task fails, then or later, the files are deleted. */
  public static MapStatus write(
      Cursor<?> pairs,
      ShuffleSpec shuffle,
      @Nullable Aggregation<?, ?> mapSide,
      IndexShuffleBlockResolver files,
      RunningTask task)
      throws Exception {
    KeyPartitioner partitioner = shuffle.partitioner();
    PairCodec codec = new PairCodec(task.codecs(), shuffle.hashesKeys());
    task.listeners().onFailure(failure -> files.discard(shuffle.shuffleId(), task.taskId()));
    try (LocalFile data = files.createDataFile(shuffle.shuffleId(), task.taskId())) {
      PartitionedFile output = new PartitionedFile(data, partitioner.numPartitions(), codec, task);
      if (mapSide == null) {
        Specializer.create(
                PairSink.class, PartitioningSink.class, pairs, partitioner, partitioner, output)
            .addAll(pairs);
      } else {
        MapSideCombiner combiner = new MapSideCombiner(mapSide, partitioner, output, codec, task);
        combiner.addAll(pairs);
        combiner.finish();
      }
      output.finish();
      List<Extents> extents =
          IntStream.range(0, output.partitionCount()).mapToObj(output::extents).toList();
      files.writeIndex(shuffle.shuffleId(), task.taskId(), extents);
      task.metrics().add(Metric.SHUFFLE_WRITTEN_BYTES, output.length());
      task.metrics().add(Metric.SHUFFLE_WRITTEN_RECORDS, output.recordCount());
      return new MapStatus(output.checksum());
    }
  }
}
