package dev.spindle.api.statistics;

import dev.spindle.api.action.Folds;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.PartitionAction;
import dev.spindle.core.task.RunningTask;
import java.util.List;
import org.apache.spark.util.StatCounter;

/** Summaries of an RDD of doubles. */
public final class Statistics {
  private Statistics() {}

  public static StatCounter summarize(Driver driver, RDD<Double> rdd) {
    if (rdd.partitionCount() == 0) {
      throw Folds.emptyRdd();
    }
    return merge(driver.runJob(rdd, new Summarize()));
  }

  static StatCounter merge(List<StatCounter> parts) {
    StatCounter all = new StatCounter();
    parts.forEach(all::merge);
    return all;
  }

  record Summarize() implements PartitionAction<Double, StatCounter> {
    @Override
    public StatCounter run(Cursor<Double> records, RunningTask task) throws Exception {
      return records.fold(
          new StatCounter(), (summary, value) -> summary.merge(value.doubleValue()));
    }
  }
}
