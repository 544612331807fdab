package dev.spindle.sql.physical;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.plan.Operation;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCodec;
import dev.spindle.sql.vector.Rows;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Keeps the first rows, in the order of the partitions. */
final class LimitStep extends Step {
  /** Up to this many rows pass through the driver, which reads no more partitions than it needs. */
  private static final long FEW_ROWS = 10_000;

  private static final int GROWTH = 4;

  private final long offset;
  private final long count;

  LimitStep(RelNode plan, Step input, Operation.Limit limit) {
    super("Limit", plan, List.of(input));
    this.offset = limit.offset();
    this.count = limit.count();
  }

  /** How many rows the input must give. */
  static long end(Operation.Limit limit) {
    return limit.offset() + Math.min(limit.count(), Long.MAX_VALUE - limit.offset());
  }

  @Override
  public String detail() {
    return (count == Long.MAX_VALUE ? "all" : String.valueOf(count))
        + (offset == 0 ? "" : " after " + offset);
  }

  @Override
  RDD<Batch> run(Execution execution, List<JoinFilter> filters) {
    long end = end(new Operation.Limit(offset, count));
    RDD<Batch> heads = limit(execution.run(input(), List.of()), 0, end);
    RDD<Batch> together =
        end <= FEW_ROWS && heads.partitionCount() > 1
            ? collectFirst(heads, end, execution.driver())
            : Exchange.gather(heads, types(), execution);
    return limit(together, offset, count);
  }

  private static RDD<Batch> limit(RDD<Batch> rows, long offset, long count) {
    return transform(rows, (batches, task) -> Streams.limit(batches, offset, count));
  }

  private static RDD<Batch> collectFirst(RDD<Batch> heads, long wanted, Driver driver) {
    RDD<byte[]> encoded = heads.map(BatchCodec::encode);
    List<byte[]> found = new ArrayList<>();
    long rows = 0;
    for (int read = 0; read < heads.partitionCount() && rows < wanted; ) {
      int[] next =
          Rows.range(read, (int) Math.min(heads.partitionCount(), 1 + (long) GROWTH * read));
      for (byte[] batch : driver.collect(encoded, next)) {
        if (rows < wanted) {
          found.add(batch);
          rows += BatchCodec.decode(batch).size();
        }
      }
      read += next.length;
    }
    return driver.lineage().parallelize(found, 1).map(BatchCodec::decode);
  }
}
