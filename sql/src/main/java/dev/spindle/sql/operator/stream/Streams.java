package dev.spindle.sql.operator.stream;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.Rows;
import dev.spindle.sql.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Operators that pass batches on as they come. */
public final class Streams {
  /** A join or an explode repeats a large value at no cost, until someone copies the batch. */
  static final long MOST_BYTES = 8L * Batch.BYTES;

  private Streams() {}

  /** Turns a batch into another, which may have no rows. */
  public interface Change {
    Batch apply(Batch batch) throws Exception;
  }

  public static Cursor<Batch> map(Cursor<Batch> input, Change change) {
    return new BatchCursor() {
      @Override
      protected @Nullable Batch produce() throws Exception {
        Batch batch = read(input);
        return batch == null ? null : change.apply(batch);
      }
    };
  }

  /** Gives all that {@code expand} returns for each batch. */
  public static Cursor<Batch> flatMap(Cursor<Batch> input, Function<Batch, Cursor<Batch>> expand) {
    return chain(
        () -> {
          Batch batch = BatchCursor.read(input);
          return batch == null ? null : expand.apply(batch);
        });
  }

  /** Reads the cursors that {@code next} returns, one after the other, until it returns null. */
  public static Cursor<Batch> chain(Callable<@Nullable Cursor<Batch>> next) {
    return new BatchCursor() {
      private @Nullable Cursor<Batch> current = Cursor.empty();

      @Override
      protected @Nullable Batch produce() throws Exception {
        while (current != null) {
          Batch batch = read(current);
          if (batch != null) {
            return batch;
          }
          // Lets go of what the old one holds, before the next reserves its memory.
          current = Cursor.empty();
          current = next.call();
        }
        return null;
      }
    };
  }

  /** Closes a resource once the last batch has been read. */
  public static Cursor<Batch> closing(Cursor<Batch> input, AutoCloseable resource) {
    return new BatchCursor() {
      private Cursor<Batch> open = input;

      @Override
      protected @Nullable Batch produce() throws Exception {
        Batch batch = read(open);
        if (batch == null) {
          open = Cursor.empty();
          resource.close();
        }
        return batch;
      }
    };
  }

  /** Cuts the batches that are too large to copy. It makes all their columns. */
  public static Cursor<Batch> bounded(Cursor<Batch> input) {
    return flatMap(
        input,
        batch -> {
          long bytes = batch.bytes();
          return bytes <= MOST_BYTES
              ? Cursor.of(List.of(batch).iterator())
              : cut(batch, bytes, Rows.first(batch.size()), 0, batch.size());
        });
  }

  /** Tries each condition only on the rows that met those before it. */
  public static Batch filter(Batch batch, List<Expression> conditions) {
    Batch kept = batch;
    for (int index = 0; index < conditions.size() && kept.size() > 0; index++) {
      kept = kept.where(conditions.get(index).evaluate(kept));
    }
    return kept;
  }

  /** Computes each call now, and leaves the columns that only pass through as lazy as they are. */
  public static Batch project(Batch batch, List<Expression> columns) {
    @Nullable Vector[] computed = new Vector[columns.size()];
    for (int index = 0; index < computed.length; index++) {
      computed[index] = columns.get(index) instanceof Call call ? call.evaluate(batch) : null;
    }
    return Batch.lazy(
        computed.length,
        batch.size(),
        index ->
            Objects.requireNonNullElseGet(
                computed[index], () -> columns.get(index).evaluate(batch)));
  }

  public static Cursor<Batch> limit(Cursor<Batch> input, long offset, long count) {
    return new BatchCursor() {
      private long toSkip = offset;
      private long toKeep = count;

      @Override
      protected @Nullable Batch produce() throws Exception {
        Batch batch = toKeep == 0 ? null : read(input);
        if (batch == null) {
          return null;
        }
        int from = (int) Math.min(toSkip, batch.size());
        int kept = (int) Math.min(toKeep, batch.size() - from);
        toSkip -= from;
        toKeep -= kept;
        return batch.slice(from, from + kept);
      }
    };
  }

  /** Repeats each batch beside each list of further columns. */
  public static Cursor<Batch> expand(Cursor<Batch> input, List<List<Expression>> variants) {
    return flatMap(
        input,
        batch ->
            Cursor.of(variants.iterator()).map(variant -> batch.beside(project(batch, variant))));
  }

  /**
   * Gives some rows of a batch of any size, which takes about {@code bytes}, in batches of the
   * usual size.
   */
  public static Cursor<Batch> cut(Batch all, long bytes, int[] rows, int from, int to) {
    int step = rowsPerBatch(all.size(), bytes);
    return new BatchCursor() {
      private int next = from;

      @Override
      protected @Nullable Batch produce() {
        int start = next;
        next += Math.min(step, to - start);
        return start == to ? null : all.select(Arrays.copyOfRange(rows, start, next), next - start);
      }
    };
  }

  public static int rowsPerBatch(long rows, long bytes) {
    return (int)
        Math.max(1, Math.min(Batch.ROWS, (double) Batch.BYTES * rows / Math.max(1, bytes)));
  }

  /** Joins small batches, for those who pay for each. */
  public static Cursor<Batch> compact(Cursor<Batch> batches, List<Type> types) {
    Cursor<Batch> input = bounded(batches);
    return new BatchCursor() {
      @Override
      protected @Nullable Batch produce() throws Exception {
        Batch batch = read(input);
        if (batch == null || batch.size() >= Batch.ROWS / 2) {
          return batch;
        }
        BatchBuilder joined = new BatchBuilder(types, batch.size());
        while (batch != null) {
          joined.addAll(batch);
          batch = joined.isFull() ? null : read(input);
        }
        return joined.build();
      }
    };
  }
}
