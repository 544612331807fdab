package dev.spindle.core.task;

import dev.spindle.core.page.EncodedList;
import dev.spindle.core.pipeline.Cursor;
import java.io.Serializable;

/** What a job computes from each partition. Return an {@link EncodedList} for many records. */
@FunctionalInterface
public interface PartitionAction<T, U> extends Serializable {
  U run(Cursor<T> records, RunningTask task) throws Exception;
}
