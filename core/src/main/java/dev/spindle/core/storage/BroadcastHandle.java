package dev.spindle.core.storage;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.task.Broadcasts;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that each executor fetches once. Only its key travels in closures. */
public final class BroadcastHandle<T> implements Serializable {
  private final Broadcasts.Key key;
  private transient volatile @Nullable Supplier<@Nullable Object> source;
  private transient volatile boolean destroyed;

  public BroadcastHandle(Broadcasts.Key key, T value) {
    this.key = key;
    this.source = () -> value;
  }

  public int id() {
    return key.id();
  }

  public T value() {
    Supplier<@Nullable Object> known = source;
    return Unchecked.cast(known == null ? load(RunningTask.current()) : known.get());
  }

  /** For the driver, which also frees the blocks. */
  public void markDestroyed() {
    destroyed = true;
    source =
        () -> {
          throw destroyedError();
        };
  }

  public boolean isDestroyed() {
    return destroyed;
  }

  private @Nullable Object load(@Nullable RunningTask task) {
    if (task == null) {
      throw new SpindleException(
          "This copy of broadcast "
              + id()
              + " can be read only in a task. On the driver, use the object that broadcast() returned.");
    }
    Object value = task.services().broadcasts().value(key, task);
    source = () -> value;
    return value;
  }

  private SpindleException destroyedError() {
    return new SpindleException(
        "Broadcast " + id() + " was used after destroy() was called on it.");
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    if (destroyed) {
      throw destroyedError();
    }
    out.defaultWriteObject();
  }

  /** Remembers the task, for the threads that it may start. */
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    RunningTask task = RunningTask.current();
    if (task != null) {
      source = () -> load(task);
    }
  }
}
