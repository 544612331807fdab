package dev.spindle.sql.physical;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.operator.stream.Splitter;
import dev.spindle.sql.vector.Batch;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Shuffles because the user asked for it. */
final class RepartitionStep extends Step {
  private final int count;
  private final List<Expression> keys;
  private final List<SortKey> ranges;

  /** It goes by ranges if there are any, else by keys if there are any, and else row by row. */
  RepartitionStep(
      RelNode plan, Step input, int count, List<Expression> keys, List<SortKey> ranges) {
    super("Repartition", plan, List.of(input));
    this.count = count;
    this.keys = keys;
    this.ranges = ranges;
  }

  @Override
  public String detail() {
    String by = describe(keys) + describeOrder(ranges);
    return ((count == 0 ? "" : "into " + count) + (by.isEmpty() ? "" : " by " + by)).strip();
  }

  @Override
  RDD<Batch> run(Execution execution, List<JoinFilter> filters) {
    RDD<Batch> rows = execution.run(input(), filters);
    Exchange exchange;
    if (ranges.isEmpty()) {
      int buckets = count > 0 ? count : execution.buckets(execution.estimate(input()).bytes());
      exchange =
          new Exchange(
              rows,
              types(),
              buckets,
              keys.isEmpty() ? new InTurn(buckets) : Splitter.byHash(keys, 0, buckets),
              execution);
    } else {
      exchange =
          RangeExchange.write(
              rows,
              types(),
              ranges,
              bytes -> count > 0 ? count : execution.buckets((double) bytes),
              execution);
    }
    return count > 0 ? exchange.batches() : exchange.reduce((batches, task) -> batches);
  }

  /** Each task starts at another bucket, so that small partitions spread too. */
  private static final class InTurn implements Splitter.Router {
    private final int buckets;
    private long dealt;

    InTurn(int buckets) {
      this.buckets = buckets;
    }

    @Override
    public int[] route(Batch batch) {
      long first = dealt + requireNonNull(RunningTask.current()).partition();
      int[] routes = new int[batch.size()];
      Arrays.setAll(routes, row -> (int) ((first + row) % buckets));
      dealt += batch.size();
      return routes;
    }
  }
}
