package dev.spindle.core.task;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How tasks get at broadcast values. Thread-safe. */
public interface Broadcasts {
  /** Names a broadcast, and says how many chunks and bytes its encoded form has. */
  record Key(int id, int chunkCount, long bytes) implements Serializable {}

  /** Returns the one copy of the value that the tasks of an executor share. */
  @Nullable Object value(Key key, RunningTask task);
}
