package dev.spindle.api.action;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.common.Threads;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.task.PartitionAction;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.spark.api.java.JavaFutureAction;

/** The actions that return while their jobs run. */
public final class AsyncActions {
  private AsyncActions() {}

  public static <T> JavaFutureAction<Long> count(Driver driver, RDD<T> rdd) {
    return oneJob(driver, rdd, new Folds.Count<>(), Folds::sum);
  }

  public static <T> JavaFutureAction<List<T>> collect(Driver driver, RDD<T> rdd) {
    FutureAction<List<T>> future = new FutureAction<>();
    return future.endWith(
        future.track(driver.submitCollect(rdd, Driver.allPartitions(rdd), Long.MAX_VALUE)));
  }

  public static <T> JavaFutureAction<Void> run(
      Driver driver, RDD<T> rdd, PartitionAction<T, Object> effect) {
    return oneJob(driver, rdd, effect, results -> null);
  }

  /**
   * The rounds run on a new thread, which inherits the caller's job group and other local
   * properties.
   */
  public static <T> JavaFutureAction<List<T>> take(Driver driver, RDD<T> rdd, int count) {
    FutureAction<List<T>> future = new FutureAction<>();
    Takes.Rounds<T> rounds =
        (partitions, limit) -> future.track(driver.submitCollect(rdd, partitions, limit)).join();
    return future.endWith(
        CompletableFuture.supplyAsync(
            () -> SparkErrors.translating(() -> Takes.take(rdd, count, rounds)),
            work -> Threads.daemons("take").newThread(work).start()));
  }

  private static <T, U, R> JavaFutureAction<R> oneJob(
      Driver driver, RDD<T> rdd, PartitionAction<T, U> action, Function<List<U>, R> finish) {
    FutureAction<R> future = new FutureAction<>();
    return future.endWith(
        future.track(driver.submit(rdd, Driver.allPartitions(rdd), action)).thenApply(finish));
  }
}
