package dev.spindle.sql.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.Settings;
import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.table.LocalTable;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/**
 * An engine on two local threads with so little memory that modest inputs spill, and rows as lists.
 */
final class TestEngine implements AutoCloseable {
  private final Driver driver =
      Driver.start(
          new Settings(
              Map.of(
                  CoreSettings.MASTER.key(),
                  "local[2]",
                  CoreSettings.MEMORY_POOL.key(),
                  "3m",
                  "spark.ui.enabled",
                  "false")));
  private Settings settings = driver.settings();
  private final Engine engine = new Engine(driver, () -> settings);

  /** Strings are given as such, and all else as the engine boxes it. */
  static RelNode table(List<Type> types, List<List<Object>> rows) {
    BatchBuilder batch = new BatchBuilder(types, rows.size());
    for (List<Object> row : rows) {
      batch.addRow(
          row.stream()
              .map(
                  value ->
                      value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : value)
              .toArray());
    }
    List<Field> fields =
        IntStream.range(0, types.size())
            .mapToObj(index -> new Field("c" + index, types.get(index), true))
            .toList();
    return Plans.scan(new LocalTable(fields, batch.build()));
  }

  static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  static Expression column(RelNode plan, int index) {
    return Terms.columns(plan).get(index);
  }

  static Expression call(String name, Expression... arguments) {
    return Functions.call(name, List.of(arguments), ZoneOffset.UTC);
  }

  static Aggregation aggregation(String name, Expression... arguments) {
    return AggregateFunctions.bind(name, List.of(arguments), false, null, ZoneOffset.UTC);
  }

  /** Compares as multisets, quickly. */
  static void assertSameRows(List<List<Object>> actual, List<List<Object>> expected) {
    assertThat(actual.stream().map(Object::toString).sorted().toList())
        .isEqualTo(expected.stream().map(Object::toString).sorted().toList());
  }

  Engine engine() {
    return engine;
  }

  void set(Setting<?> setting, String value) {
    settings = settings.with(setting.key(), value);
  }

  List<List<Object>> rows(RelNode plan) {
    List<List<Object>> rows = new ArrayList<>();
    for (Batch batch : engine.collect(plan)) {
      for (int row = 0; row < batch.size(); row++) {
        int at = row;
        rows.add(batch.columns().stream().map(column -> readable(column.get(at))).toList());
      }
    }
    return rows;
  }

  /** What the tasks of a plan's last stage spill. */
  long spilledBytes(RelNode plan) {
    return engine
        .run(
            plan,
            batches ->
                driver.<Batch, Long>runJob(
                    batches,
                    (own, task) -> {
                      own.count();
                      return task.metrics().get(Metric.SPILLED_BYTES);
                    }))
        .stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  @Override
  public void close() {
    driver.close();
  }

  private static Object readable(Object value) {
    if (value instanceof Object[] parts) {
      return Arrays.stream(parts).map(TestEngine::readable).toList();
    }
    return value instanceof byte[] bytes ? new String(bytes, StandardCharsets.UTF_8) : value;
  }
}
