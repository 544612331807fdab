package dev.spindle.sql.physical;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.operator.stream.Splitter;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Batches that are shuffled into buckets, each of which is one partition. */
final class Exchange {
  private static final int ROWS = 0;
  private static final int BYTES = 1;

  private record ByNumber(int numPartitions) implements KeyPartitioner {
    @Override
    public int getPartition(@Nullable Object key) {
      return (Integer) requireNonNull(key);
    }
  }

  private final RDD<byte[]> encoded;
  private final Tally size;
  private final Execution execution;
  private boolean written;

  Exchange(
      RDD<Batch> input,
      List<Type> types,
      int buckets,
      Splitter.Router router,
      Execution execution) {
    Tally tally = Tally.register(2, execution.driver());
    RDD<Tuple2<Integer, byte[]>> pieces =
        input.transform(
            (partition, batches, task) ->
                new Splitter(batches, types, buckets, router, task)
                    .map(
                        piece -> {
                          tally.add(ROWS, piece.rows().size());
                          tally.add(BYTES, piece.rows().bytes());
                          return new Tuple2<>(piece.bucket(), BatchCodec.encode(piece.rows()));
                        }),
            false);
    this.encoded = Pairs.partition(pieces, new ByNumber(buckets)).map(Tuple2::_2);
    this.size = tally;
    this.execution = execution;
  }

  /** Without keys, all rows go to one bucket, in the order of their partitions. */
  static Exchange byHash(
      RDD<Batch> input, List<Type> types, List<Expression> keys, int buckets, Execution execution) {
    int count = keys.isEmpty() ? 1 : buckets;
    return new Exchange(input, types, count, Splitter.byHash(keys, 0, count), execution);
  }

  /** All rows in one partition, in their order. */
  static RDD<Batch> gather(RDD<Batch> input, List<Type> types, Execution execution) {
    return input.partitionCount() == 1
        ? input
        : byHash(input, types, List.of(), 1, execution).batches();
  }

  /** Runs the map side, unless it has run. */
  Exchange write() {
    if (!written) {
      execution.driver().runJob(encoded, new int[] {0}, (unread, task) -> true);
      written = true;
    }
    return this;
  }

  long rows() {
    return write().size.get(ROWS);
  }

  /** As batches in memory. */
  long bytes() {
    return write().size.get(BYTES);
  }

  RDD<byte[]> encoded() {
    return encoded;
  }

  RDD<Batch> batches() {
    return encoded.map(BatchCodec::decode);
  }

  /** Works on each bucket apart, with as many buckets in a task as their true size suggests. */
  RDD<Batch> reduce(Step.Work work) {
    RDD<Batch> buckets = Step.transform(batches(), work);
    return buckets.partitionCount() == 1 ? buckets : buckets.coalesce(execution.tasks(bytes()));
  }
}
