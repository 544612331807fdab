package dev.spindle.sql.function.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.kernel.Cursor;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What is made of a string argument, such as a compiled pattern. It is made again only when the
 * argument changes from one row to the next.
 */
public final class Prepared<T> implements Serializable {
  /** Makes the thing of the argument's text. */
  public interface Maker<T> extends Serializable {
    T make(String text);
  }

  private static final class Entry<T> {
    final byte[] key;
    final T value;

    Entry(byte[] key, T value) {
      this.key = key;
      this.value = value;
    }
  }

  private final int index;
  private final Maker<T> maker;
  private final boolean constant;

  /** Threads may race for this, since an entry never changes. */
  private transient @Nullable Entry<T> latest;

  /** A constant is tried at once, so that a bad one is reported before anything runs. */
  public Prepared(Invocation call, int index, Maker<T> maker) {
    this.index = index;
    this.maker = maker;
    this.constant = call.get(index) instanceof Literal;
    if (call.get(index) instanceof Literal literal && literal.value() instanceof byte[] text) {
      latest = new Entry<>(text, maker.make(new String(text, UTF_8)));
    }
  }

  public T get(Cursor in) {
    Entry<T> entry = latest;
    if (entry == null || !(constant || Arrays.equals(entry.key, in.bytes(index)))) {
      entry = new Entry<>(in.bytes(index), maker.make(in.text(index)));
      latest = entry;
    }
    return entry.value;
  }
}
