package org.apache.spark.util;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.task.Accumulable;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A value that tasks add to and the driver reads. Register it with the context before a function
 * uses it. Each task starts with an empty copy, and a partition's additions count once even if its
 * task runs again.
 */
public abstract class AccumulatorV2<IN, OUT> extends Accumulable {
  private @Nullable String name;

  public AccumulatorV2() {}

  public abstract boolean isZero();

  public abstract AccumulatorV2<IN, OUT> copy();

  public abstract void reset();

  public abstract void add(IN value);

  public abstract void merge(AccumulatorV2<IN, OUT> other);

  public abstract OUT value();

  public AccumulatorV2<IN, OUT> copyAndReset() {
    AccumulatorV2<IN, OUT> copy = copy();
    if (copy == this) {
      throw new IllegalStateException(
          getClass().getName()
              + ".copy() returned the accumulator itself. It must return a new one.");
    }
    copy.reset();
    return copy;
  }

  /** The additions of failed tasks never count, so {@code countFailedValues} must be false. */
  public void register(SparkContext context, Option<String> name, boolean countFailedValues) {
    if (countFailedValues) {
      throw new UnsupportedOperationException(
          "An accumulator cannot count the additions of failed tasks.");
    }
    context.driver().accumulators().register(this);
    this.name = name.isDefined() ? name.get() : null;
  }

  public final boolean isRegistered() {
    return accumulatorId().isPresent();
  }

  public final long id() {
    return accumulatorId()
        .orElseThrow(() -> new IllegalStateException("This accumulator is not registered."));
  }

  public final Option<String> name() {
    return Option.apply(name);
  }

  @Override
  public String toString() {
    String state =
        isRegistered()
            ? "(id: " + id() + ", name: " + name() + ", value: " + value() + ")"
            : "(not registered)";
    return getClass().getSimpleName() + state;
  }

  @Override
  protected final Accumulable emptyCopy() {
    AccumulatorV2<IN, OUT> copy = copyAndReset();
    if (!copy.isZero()) {
      throw new IllegalStateException(
          getClass().getName()
              + ".isZero() is false after copyAndReset(), so each task would add the same start value again.");
    }
    copy.name = name;
    return copy;
  }

  @Override
  protected final void mergeCopy(Accumulable copy) {
    merge(Unchecked.cast(copy));
  }

  static <A> A sameKind(Class<A> kind, AccumulatorV2<?, ?> other) {
    if (!kind.isInstance(other)) {
      throw new UnsupportedOperationException(
          "Cannot merge a " + other.getClass().getName() + " into a " + kind.getName() + ".");
    }
    return kind.cast(other);
  }

  /** What tasks added to an accumulator that is not registered would be lost without a word. */
  private void writeObject(ObjectOutputStream out) throws IOException {
    if (!isRegistered()) {
      throw new NotSerializableException(
          "a "
              + getClass().getName()
              + " is not registered. Pass it to SparkContext.register first.");
    }
    out.defaultWriteObject();
  }
}
