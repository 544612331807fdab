package dev.spindle.api.action;

import dev.spindle.api.value.Copier;
import dev.spindle.api.value.Zero;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.function.Merger;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.PartitionAction;
import dev.spindle.core.task.RunningTask;
import java.util.ArrayList;
import java.util.List;

/** The actions that merge all records into one value. */
public final class Folds {
  private Folds() {}

  public static <T> long count(Driver driver, RDD<T> rdd) {
    return sum(driver.runJob(rdd, new Count<>()));
  }

  public static <T> T reduce(Driver driver, RDD<T> rdd, Merger<T, T, T> function) throws Exception {
    List<T> partials = new ArrayList<>();
    driver.runJob(rdd, new Reduce<>(function)).forEach(partials::addAll);
    if (partials.isEmpty()) {
      throw emptyRdd();
    }
    return mergeAll(partials.get(0), partials.subList(1, partials.size()), function);
  }

  /** The zero is used once for each partition, and once more on the driver. */
  public static <T, U> U aggregate(
      Driver driver, RDD<T> rdd, U zeroValue, Merger<U, T, U> add, Merger<U, U, U> merge)
      throws Exception {
    Zero<U> zero = new Zero<>(zeroValue, driver.codecs());
    List<U> partials = driver.runJob(rdd, (records, task) -> records.fold(zero.copy(), add));
    return mergeAll(zero.copy(driver.codecs()), partials, merge);
  }

  /** The message starts with Spark's words, which programs look for. */
  public static UnsupportedOperationException emptyRdd() {
    return new UnsupportedOperationException("empty collection");
  }

  static long sum(List<Long> counts) {
    long total = 0;
    for (long count : counts) {
      total += count;
    }
    return total;
  }

  private static <U> U mergeAll(U first, List<U> others, Merger<U, U, U> merge) throws Exception {
    U total = first;
    for (U other : others) {
      total = merge.call(total, other);
    }
    return total;
  }

  record Count<T>() implements PartitionAction<T, Long> {
    @Override
    public Long run(Cursor<T> records, RunningTask task) throws Exception {
      return records.count();
    }
  }

  /** Returns one value, or none for an empty partition. */
  record Reduce<T>(Merger<T, T, T> function) implements PartitionAction<T, List<T>> {
    @Override
    public List<T> run(Cursor<T> records, RunningTask task) throws Exception {
      List<T> result = new ArrayList<>(1);
      Object first = records.next();
      if (first != Cursor.END) {
        result.add(
            records.fold(new Copier(task.codecs()).copy(Unchecked.<T>cast(first)), function));
      }
      return result;
    }
  }
}
