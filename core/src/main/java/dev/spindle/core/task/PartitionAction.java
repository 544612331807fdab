package dev.spindle.core.task;

import dev.spindle.core.pipeline.Cursor;
import java.io.Serializable;

/** What a job computes from each partition. */
@FunctionalInterface
public interface PartitionAction<T, U> extends Serializable {
  U run(Cursor<T> records, RunningTask task) throws Exception;
}
