package dev.spindle.sql.session;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.encoder.Converter;
import dev.spindle.sql.encoder.ObjectEncoder;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.Vector;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Reads the groups of batches that are sorted by their last column. No group need fit in memory.
 */
final class GroupReader<K, V> {
  private final Cursor<Batch> batches;
  private final Converter keyConverter;
  private final ObjectEncoder<V> encoder;
  private Vector keys = Vector.constant(Layout.LONG, null, 0);
  private List<V> values = List.of();
  private int row;
  private @Nullable Iterator<V> taken;

  GroupReader(Cursor<Batch> batches, Converter keyConverter, ObjectEncoder<V> encoder) {
    this.batches = batches;
    this.keyConverter = keyConverter;
    this.encoder = encoder;
  }

  /** Joins the results of the groups, until {@code nextGroup} gives null. */
  static <U> Cursor<U> results(Callable<@Nullable Iterator<U>> nextGroup) {
    return new Cursor<>() {
      private @Nullable Iterator<U> current = Collections.emptyIterator();

      @Override
      public @Nullable Object next() throws Exception {
        while (current != null && !current.hasNext()) {
          current = nextGroup.call();
        }
        return current == null ? END : current.next();
      }
    };
  }

  /** Passes over what is left of the group that was last taken. */
  boolean hasGroup() {
    while (taken != null && taken.hasNext()) {
      row++;
    }
    taken = null;
    return hasRow();
  }

  K key() {
    @Nullable Object[] key = new Object[1];
    keyConverter.read(keys.gather(new int[] {row}, 1), 1, key);
    return Unchecked.cast(key[0]);
  }

  int compareKeys(GroupReader<?, ?> other) {
    return compare(other.keys, other.row);
  }

  Iterator<V> take() {
    Vector groupKeys = keys;
    int first = row;
    taken =
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return hasRow() && compare(groupKeys, first) == 0;
          }

          @Override
          public V next() {
            if (!hasNext()) {
              throw new NoSuchElementException("The group has no more values.");
            }
            return values.get(row++);
          }
        };
    return taken;
  }

  private int compare(Vector others, int otherRow) {
    return keys.isNull(row) || others.isNull(otherRow)
        ? Boolean.compare(others.isNull(otherRow), keys.isNull(row))
        : keys.compare(row, others, otherRow);
  }

  private boolean hasRow() {
    while (row == values.size()) {
      Batch batch;
      try {
        batch = BatchCursor.read(batches);
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
      if (batch == null) {
        return false;
      }
      keys = batch.column(batch.width() - 1);
      values = encoder.decode(batch);
      row = 0;
    }
    return true;
  }
}
