package dev.spindle.sql.operator.stream;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.operator.key.Hashes;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.BatchCursor;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the rows of each bucket into batches of their own, keeping their order. Where it cuts
 * depends on its input alone, so that a rerun of a map task writes the same bytes.
 */
public final class Splitter extends Cursor<Splitter.Piece> {
  private static final long BYTES_PER_BUCKET = 64 << 10;
  private static final long LEAST_BYTES = 1 << 20;
  private static final long MOST_BYTES = 12 << 20;

  /** Some rows of one bucket. */
  public record Piece(int bucket, Batch rows) {}

  /** Gives each row's bucket. */
  public interface Router extends Serializable {
    int[] route(Batch batch);
  }

  private final Cursor<Batch> input;
  private final List<Type> types;
  private final int bucketCount;
  private final Router router;
  private final MemoryLease lease;
  private Cursor<Piece> ready = Cursor.empty();
  private int capacity;

  public Splitter(
      Cursor<Batch> input, List<Type> types, int bucketCount, Router router, RunningTask task) {
    this.input = Streams.bounded(input);
    this.types = types;
    this.bucketCount = bucketCount;
    this.router = router;
    this.lease = task.memory().lease("rows to split");
  }

  public static Router byHash(List<Expression> keys, int seed, int bucketCount) {
    return batch -> Hashes.buckets(Expression.evaluateAll(keys, batch), seed, bucketCount);
  }

  @Override
  public @Nullable Object next() throws Exception {
    Object piece = ready.next();
    if (piece == END) {
      ready = Cursor.empty();
      ready = splitMore();
      piece = ready.next();
    }
    if (piece == END) {
      lease.close();
    }
    return piece;
  }

  private Cursor<Piece> splitMore() throws Exception {
    Batch batch = BatchCursor.read(input);
    if (batch == null) {
      return Cursor.empty();
    }
    long limit = Math.max(LEAST_BYTES, Math.min(MOST_BYTES, BYTES_PER_BUCKET * bucketCount));
    BatchBuilder buffer = new BatchBuilder(types, Math.max(capacity, batch.size()));
    int[] buckets = new int[Math.max(capacity, batch.size())];
    long bytes = 0;
    while (batch != null) {
      if (buckets.length < buffer.size() + batch.size()) {
        buckets = Arrays.copyOf(buckets, 2 * (buffer.size() + batch.size()));
      }
      System.arraycopy(router.route(batch), 0, buckets, buffer.size(), batch.size());
      buffer.addAll(batch);
      bytes += batch.bytes() + (long) Long.BYTES * batch.size();
      lease.cover(buffer.bytes() + (long) Long.BYTES * buckets.length);
      batch = bytes < limit ? BatchCursor.read(input) : null;
    }
    capacity = buffer.size() + Batch.ROWS;
    return split(buffer.build(), bytes, buckets);
  }

  private Cursor<Piece> split(Batch rows, long bytes, int[] buckets) {
    int[] starts = new int[bucketCount + 1];
    for (int row = 0; row < rows.size(); row++) {
      starts[buckets[row] + 1]++;
    }
    for (int bucket = 0; bucket < bucketCount; bucket++) {
      starts[bucket + 1] += starts[bucket];
    }
    int[] next = starts.clone();
    int[] order = new int[rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      order[next[buckets[row]]++] = row;
    }
    return Cursor.concat(
        bucketCount,
        bucket ->
            Streams.cut(rows, bytes, order, starts[bucket], starts[bucket + 1])
                .map(piece -> new Piece(bucket, piece)));
  }
}
