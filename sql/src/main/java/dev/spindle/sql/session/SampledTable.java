package dev.spindle.sql.session;

import dev.spindle.api.sample.XorShift;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.engine.Engine;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.table.RddTable;
import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The rows of a plan whose random number lies in an interval. The numbers are those that Spark
 * draws. They follow the plan's own partitions, whatever a union or a coalesce later makes of them.
 */
final class SampledTable implements Table {
  private final Engine engine;
  private final Relation input;
  private final double from;
  private final double until;
  private final long seed;

  SampledTable(Engine engine, Relation input, double from, double until, long seed) {
    this.engine = engine;
    this.input = input;
    this.from = from;
    this.until = until;
    this.seed = seed;
  }

  @Override
  public String describe() {
    return "sample from " + from + " to " + until;
  }

  @Override
  public List<Field> fields() {
    return input.fields();
  }

  @Override
  public Statistics statistics() {
    return Statistics.ofRows(RddTable.UNKNOWN_ROWS, fields());
  }

  @Override
  public RDD<Batch> scan(int[] columns, List<Expression> filters, Driver driver) {
    return drawn(
        engine.batches(
            Plans.project(input.plan(), Arrays.stream(columns).mapToObj(input::column).toList())),
        from,
        until,
        seed);
  }

  private static RDD<Batch> drawn(RDD<Batch> batches, double from, double until, long seed) {
    return batches.transform(
        (partition, all, task) -> {
          Random random = new XorShift(seed + partition);
          return all.map(
                  batch -> {
                    int[] kept = new int[batch.size()];
                    int count = 0;
                    for (int row = 0; row < kept.length; row++) {
                      double draw = random.nextDouble();
                      kept[count] = row;
                      count += draw >= from && draw < until ? 1 : 0;
                    }
                    return batch.select(kept, count);
                  })
              .filter(batch -> batch.size() > 0);
        },
        false);
  }
}
