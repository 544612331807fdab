package dev.spindle.api.action;

import dev.spindle.core.pipeline.Specializer;
import dev.spindle.core.task.PartitionAction;
import java.util.Iterator;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.function.VoidFunction;

/** The actions that are run for what their function does. Their results mean nothing. */
public final class Effects {
  private Effects() {}

  public static <T> PartitionAction<T, Object> forEachRecord(VoidFunction<T> function) {
    return (records, task) ->
        Specializer.create(Callable.class, ForeachLoop.class, records, function, records, function)
            .call();
  }

  public static <T> PartitionAction<T, Object> forEachPartition(
      VoidFunction<Iterator<T>> function) {
    return (records, task) -> {
      function.call(records.asIterator());
      return true;
    };
  }
}
