package dev.spindle.core.task;

import dev.spindle.core.common.SpindleException;
import java.io.Serializable;
import java.util.OptionalLong;

/**
 * The engine's side of an accumulator. Each task gets an empty copy, which the driver later merges
 * into the original.
 */
public abstract class Accumulable implements Serializable {
  private static final long UNREGISTERED = -1;

  private long accumulatorId = UNREGISTERED;
  private transient boolean isOriginal;

  /** Returns a new, empty accumulator of the same kind. */
  protected abstract Accumulable emptyCopy();

  /** Adds what a task has gathered in its copy. */
  protected abstract void mergeCopy(Accumulable copy);

  /** The id that was given at registration, if any. */
  public final OptionalLong accumulatorId() {
    return accumulatorId == UNREGISTERED ? OptionalLong.empty() : OptionalLong.of(accumulatorId);
  }

  final void registerAs(long id) {
    if (accumulatorId != UNREGISTERED) {
      throw new IllegalStateException("This accumulator is already registered.");
    }
    accumulatorId = id;
    isOriginal = true;
  }

  /** Ships an empty copy in place of the original. */
  protected final Object writeReplace() {
    if (!isOriginal) {
      return this;
    }
    Accumulable copy = emptyCopy();
    if (copy == this) {
      throw new SpindleException(
          getClass().getName()
              + ".copy() returned the accumulator itself. It must return a new one.");
    }
    copy.accumulatorId = accumulatorId;
    return copy;
  }
}
