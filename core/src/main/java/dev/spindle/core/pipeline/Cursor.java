package dev.spindle.core.pipeline;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.function.Merger;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Records, pulled one at a time. Unlike an iterator it takes one call for each record and holds
 * none back, so a chain of cursors compiles to one loop. For one thread.
 *
 * @param <T> the type of the records
 */
public abstract class Cursor<T> {
  /** Stands for "no more records", since null is a record like any other. */
  public static final Object END = new Object();

  /** Returns the next record, or {@link #END}, and from then on always {@link #END}. */
  public abstract @Nullable Object next() throws Exception;

  /** The cached list that this cursor runs through, if it is one and nothing has been read. */
  public @Nullable List<?> backingList() {
    return null;
  }

  public static <T> Cursor<T> empty() {
    return Unchecked.cast(new IteratorCursor(Collections.emptyIterator()));
  }

  public static <T> Cursor<T> of(Iterator<? extends T> records) {
    if (records instanceof CursorIterator<? extends T> view && view.holdsNothing()) {
      return Unchecked.cast(view.cursor());
    }
    return Unchecked.cast(
        Specializer.create(Cursor.class, IteratorCursor.class, records, records, records));
  }

  /**
   * Joins the cursors that {@code open} returns for 0 to {@code count - 1}, opening each only when
   * it is reached.
   */
  public static <T> Cursor<T> concat(int count, Opener<T> open) {
    return new ConcatCursor<>(count, open);
  }

  /** Opens one of several cursors. */
  public interface Opener<T> {
    Cursor<T> open(int index) throws Exception;
  }

  public final <R> Cursor<R> map(Mapper<? super T, ? extends R> function) {
    return step(MapCursor.class, function);
  }

  public final Cursor<T> filter(Mapper<? super T, Boolean> keep) {
    return step(FilterCursor.class, keep);
  }

  public final <R> Cursor<R> flatMap(Mapper<? super T, ? extends Iterator<? extends R>> function) {
    return step(FlatMapCursor.class, function);
  }

  /** Returns at most the first {@code count} records, and reads no more than that. */
  public final Cursor<T> limit(long count) {
    Cursor<T> input = this;
    return new Cursor<>() {
      private long remaining = count;

      @Override
      public @Nullable Object next() throws Exception {
        return remaining-- > 0 ? input.next() : END;
      }
    };
  }

  /** A view for user code. It throws the cursor's checked exceptions undeclared. */
  public final Iterator<T> asIterator() {
    return new CursorIterator<>(this);
  }

  /** Consumes all records. */
  public final <R> R fold(R zero, Merger<R, ? super T, R> function) throws Exception {
    Callable<?> loop =
        Specializer.create(Callable.class, FoldLoop.class, this, function, this, function, zero);
    return Unchecked.cast(loop.call());
  }

  /** Consumes all records. */
  public final long count() throws Exception {
    return skip(Long.MAX_VALUE);
  }

  /** Consumes at most {@code limit} records, and returns how many there were. */
  public final long skip(long limit) throws Exception {
    return (Long)
        Specializer.create(Callable.class, SkipLoop.class, this, this, this, limit).call();
  }

  /** Consumes all records. */
  public final void drainTo(Collection<? super T> sink) throws Exception {
    for (Object record = next(); record != END; record = next()) {
      sink.add(Unchecked.<T>cast(record));
    }
  }

  private <R> Cursor<R> step(Class<?> template, Object function) {
    return Unchecked.cast(
        Specializer.create(Cursor.class, template, this, function, this, function));
  }
}
