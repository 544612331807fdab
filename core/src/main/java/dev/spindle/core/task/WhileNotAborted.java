package dev.spindle.core.task;

import dev.spindle.core.function.Mapper;

/**
 * A filter that keeps every record, for sources that have no buffer at which to check for a kill.
 */
public final class WhileNotAborted<T> implements Mapper<T, Boolean> {
  private final transient RunningTask task;

  public WhileNotAborted(RunningTask task) {
    this.task = task;
  }

  @Override
  public Boolean call(T record) {
    task.checkNotAborted();
    return true;
  }
}
