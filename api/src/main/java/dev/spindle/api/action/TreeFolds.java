package dev.spindle.api.action;

import dev.spindle.api.value.Zero;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.function.Merger;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.shuffle.Aggregation;
import java.util.Collections;
import scala.Tuple2;

/** Folds that merge partial results on the executors, in levels, so that few reach the driver. */
public final class TreeFolds {
  public static final int DEFAULT_DEPTH = 2;

  private TreeFolds() {}

  public static <T> T reduce(Driver driver, RDD<T> rdd, Merger<T, T, T> function, int depth)
      throws Exception {
    Folds.Reduce<T> reduce = new Folds.Reduce<>(function);
    RDD<T> partials =
        rdd.transform(
            (partition, records, task) -> Cursor.of(reduce.run(records, task).iterator()), false);
    return Folds.reduce(driver, shrink(partials, depth, Aggregation.reducing(function)), function);
  }

  public static <T, U> U aggregate(
      Driver driver,
      RDD<T> rdd,
      U zeroValue,
      Merger<U, T, U> add,
      Merger<U, U, U> merge,
      int depth,
      boolean finishOnExecutor)
      throws Exception {
    Zero<U> zero = new Zero<>(zeroValue, driver.codecs());
    Aggregation<U, U> merging =
        new Aggregation<>(partial -> merge.call(zero.copy(), partial), merge, merge);
    RDD<U> partials =
        rdd.transform(
            (partition, records, task) ->
                Cursor.of(Collections.singletonList(records.fold(zero.copy(), add)).iterator()),
            false);
    RDD<U> few = shrink(partials, depth, merging);
    if (finishOnExecutor && few.partitionCount() > 1) {
      few = mergeInto(1, few, merging);
    }
    return Folds.aggregate(driver, few, zeroValue, merge, merge);
  }

  /** Adds levels for as long as one shortens the chain of merges. */
  private static <U> RDD<U> shrink(RDD<U> partials, int depth, Aggregation<U, U> merging) {
    if (depth < 1) {
      throw new IllegalArgumentException(
          "The depth of a tree must be 1 or more, but is " + depth + ".");
    }
    RDD<U> level = partials;
    int count = partials.partitionCount();
    int fanIn = Math.max(2, (int) Math.ceil(Math.pow(count, 1.0 / depth)));
    while (count > fanIn + Math.ceil((double) count / fanIn)) {
      count /= fanIn;
      level = mergeInto(count, level, merging);
    }
    return level;
  }

  private static <U> RDD<U> mergeInto(int count, RDD<U> partials, Aggregation<U, U> merging) {
    RDD<Tuple2<Integer, U>> addressed =
        partials.transform(
            (partition, records, task) ->
                records.map(partial -> new Tuple2<>(partition % count, partial)),
            false);
    return Pairs.combine(addressed, new ByHash(count), merging, true).map(Tuple2::_2);
  }
}
