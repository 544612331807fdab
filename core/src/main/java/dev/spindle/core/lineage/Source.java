package dev.spindle.core.lineage;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.TaskListeners;
import java.io.Serializable;
import java.util.List;

/**
 * Input from outside the engine, as splits that each become a partition.
 *
 * @param <S> a split; it is sent to its task through the record codecs
 */
public interface Source<S, T> {
  /** Called once, on the driver, when the splits are first needed. */
  List<S> listSplits() throws Exception;

  /** Called on the driver. */
  default List<String> preferredHosts(S split) {
    return List.of();
  }

  /** Returns what executors read with. Called for each stage that reads this source. */
  Reader<S, T> reader();

  /**
   * Opens a split. It hands what it opens to {@link TaskListeners#closeAtEnd}, and heeds {@link
   * RunningTask#checkNotAborted}.
   */
  @FunctionalInterface
  interface Reader<S, T> extends Serializable {
    Cursor<T> open(S split, RunningTask task) throws Exception;
  }
}
