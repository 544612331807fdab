package dev.spindle.sql.engine;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.optimizer.Estimate;
import dev.spindle.sql.optimizer.Estimator;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCodec;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A plan's rows, computed when they are first read and then kept on the executors. Thread-safe. */
final class CachedTable implements Table {
  private final RelNode plan;
  private final StorageLevel level;
  private final Supplier<RDD<Batch>> computation;
  private @Nullable RDD<byte[]> encoded;

  CachedTable(RelNode plan, StorageLevel level, Supplier<RDD<Batch>> computation) {
    this.plan = plan;
    this.level = level;
    this.computation = computation;
  }

  StorageLevel level() {
    return level;
  }

  @Override
  public String describe() {
    return "cache";
  }

  @Override
  public List<Field> fields() {
    List<Type> types = Terms.types(plan);
    List<String> names = plan.getRowType().getFieldNames();
    return IntStream.range(0, types.size())
        .mapToObj(index -> new Field(names.get(index), types.get(index), true))
        .toList();
  }

  @Override
  public Statistics statistics() {
    Estimate estimate = new Estimator().of(plan);
    return new Statistics(
        estimate.rows(),
        estimate.columns().stream()
            .map(
                column ->
                    new Statistics.Column(
                        column.min(), column.max(), column.distinct(), column.bytes()))
            .toList());
  }

  @Override
  public synchronized RDD<Batch> scan(int[] columns, List<Expression> filters, Driver driver) {
    if (encoded == null) {
      List<Type> types = Terms.types(plan);
      encoded =
          computation
              .get()
              .<Batch>transform(
                  (partition, batches, task) -> Streams.compact(batches, types), false)
              .map(BatchCodec::encode);
      encoded.setName("DataFrame of " + String.join(", ", Field.names(fields())));
      driver.storage().persist(encoded, level);
    }
    return encoded.map(bytes -> BatchCodec.decode(bytes).project(columns));
  }

  synchronized void drop(Driver driver) {
    if (encoded != null) {
      driver.storage().unpersist(encoded);
    }
  }
}
