package dev.spindle.sql.physical;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.operator.key.RowOrder;
import dev.spindle.sql.operator.stream.Splitter;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.BatchCodec;
import dev.spindle.sql.vector.BatchCursor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Shuffles rows into buckets that are ranges of their keys. The input is cached while it is
 * sampled, so it is computed only once.
 */
final class RangeExchange {
  private static final int SAMPLES = 20_000;
  private static final int LEAST_SAMPLES_PER_PARTITION = 32;

  /** Of keys longer than this, fewer are taken. */
  private static final long BYTES_PER_SAMPLE = 1024;

  private static final int LEAST_LONG_SAMPLES = 4;

  /**
   * Keys that each stand for {@code stride} rows of one partition, whose rows take {@code bytes}.
   */
  @SuppressWarnings("ArrayRecordComponent") // It is only carried.
  private record Sample(byte[] keys, long stride, long bytes) implements Serializable {}

  private RangeExchange() {}

  /** {@code buckets} gives their number from the input's bytes. */
  static Exchange write(
      RDD<Batch> input,
      List<Type> types,
      List<SortKey> keys,
      LongToIntFunction buckets,
      Execution execution) {
    Driver driver = execution.driver();
    RDD<byte[]> cached =
        Step.transform(input, (batches, task) -> Streams.compact(batches, types))
            .map(BatchCodec::encode);
    driver.storage().persist(cached, StorageLevel.MEMORY_AND_DISK);
    try {
      RDD<Batch> rows = cached.map(BatchCodec::decode);
      int wanted =
          Math.max(LEAST_SAMPLES_PER_PARTITION, SAMPLES / Math.max(1, rows.partitionCount()));
      List<Sample> samples =
          driver.runJob(
              rows, (batches, task) -> sample(batches, SortKey.expressions(keys), wanted));
      int count = buckets.applyAsInt(samples.stream().mapToLong(Sample::bytes).sum());
      return new Exchange(
              rows,
              types,
              count,
              router(keys, BatchCodec.encode(bounds(samples, keys, count))),
              execution)
          .write();
    } finally {
      driver.storage().unpersist(cached);
    }
  }

  /** Takes every row at first, and half as many whenever it has twice what is wanted. */
  private static Sample sample(Cursor<Batch> batches, List<Expression> keys, int wanted)
      throws Exception {
    BatchBuilder kept = new BatchBuilder(Expression.types(keys), 0);
    long stride = 1;
    long next = 0;
    long bytes = 0;
    for (Batch batch = BatchCursor.read(batches);
        batch != null;
        batch = BatchCursor.read(batches)) {
      int[] rows = every(stride, next, batch.size());
      kept.addAll(Expression.evaluateAll(keys, batch.select(rows, rows.length)));
      next += stride * rows.length - batch.size();
      bytes += batch.bytes();
      for (; isTooMuch(kept, wanted); stride *= 2) {
        Batch all = kept.build();
        int[] half = every(2, 0, all.size());
        kept = new BatchBuilder(Expression.types(keys), half.length);
        kept.addRows(all, half, 0, half.length);
      }
    }
    return new Sample(BatchCodec.encode(kept.build()), stride, bytes);
  }

  private static boolean isTooMuch(BatchBuilder kept, int wanted) {
    return kept.size() > 2 * wanted
        || (kept.size() > LEAST_LONG_SAMPLES && kept.bytes() > wanted * BYTES_PER_SAMPLE);
  }

  private static int[] every(long stride, long first, int end) {
    return LongStream.iterate(first, row -> row < end, row -> row + stride)
        .mapToInt(Math::toIntExact)
        .toArray();
  }

  /** The last key of each bucket but the last. */
  private static Batch bounds(List<Sample> samples, List<SortKey> keys, int buckets) {
    BatchBuilder all = new BatchBuilder(Expression.types(SortKey.expressions(keys)), 0);
    List<Long> weights = new ArrayList<>();
    for (Sample sample : buckets == 1 ? List.<Sample>of() : samples) {
      all.addAll(BatchCodec.decode(sample.keys()));
      weights.addAll(Collections.nCopies(all.size() - weights.size(), sample.stride()));
    }
    Batch values = all.build();
    double perBucket = weights.stream().mapToDouble(Long::doubleValue).sum() / buckets;
    int[] bounds = new int[buckets - 1];
    int count = 0;
    long passed = 0;
    for (int row :
        IntStream.range(0, values.size())
            .boxed()
            .sorted((first, second) -> RowOrder.compare(keys, values, first, values, second))
            .toList()) {
      passed += weights.get(row);
      if (count < bounds.length && passed >= perBucket * (count + 1)) {
        bounds[count++] = row;
      }
    }
    return values.select(bounds, count);
  }

  private static Splitter.Router router(List<SortKey> keys, byte[] encodedBounds) {
    return batch -> {
      Batch bounds = BatchCodec.decode(encodedBounds);
      Batch values = Expression.evaluateAll(SortKey.expressions(keys), batch);
      int[] buckets = new int[batch.size()];
      Arrays.setAll(buckets, row -> RowOrder.countBefore(keys, bounds, values, row, false));
      return buckets;
    };
  }
}
