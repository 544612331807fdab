package dev.spindle.sql.engine;

import static dev.spindle.sql.engine.TestEngine.column;
import static dev.spindle.sql.engine.TestEngine.row;
import static dev.spindle.sql.engine.TestEngine.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.physical.SqlSettings;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.type.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortTest {
  private static final Comparator<List<Object>> ORDER =
      Comparator.<List<Object>, String>comparing(
              row -> (String) row.get(0), Comparator.nullsLast(Comparator.reverseOrder()))
          .thenComparing(
              row -> (Double) row.get(1),
              Comparator.nullsFirst(Comparator.comparingDouble(value -> value + 0.0)));

  @AutoClose private final TestEngine engine = new TestEngine();

  private final List<List<Object>> rows = randomRows();
  private final RelNode table = table(List.of(Type.STRING, Type.DOUBLE, Type.LONG), rows);
  private final RelNode sorted =
      Plans.sort(
          table,
          List.of(
              new SortKey(column(table, 0), false, false), SortKey.ascending(column(table, 1))));

  @Test
  void isStableAcrossRanges() {
    assertThat(engine.rows(sorted)).isEqualTo(rows.stream().sorted(ORDER).toList());
  }

  @Test
  void isStableAcrossSpills() {
    engine.set(SqlSettings.SHUFFLE_PARTITIONS, "1");

    assertThat(engine.spilledBytes(sorted)).isPositive();
    assertThat(engine.rows(sorted)).isEqualTo(rows.stream().sorted(ORDER).toList());
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "0, 1", "7, 100", "5, 20000", "99990, 9223372036854775807"})
  void aLimitTakesFromTheOrderOfItsInput(long offset, long count) {
    assertThat(engine.rows(Plans.limit(sorted, offset, count)))
        .isEqualTo(rows.stream().sorted(ORDER).skip(offset).limit(count).toList());
    assertThat(engine.rows(Plans.limit(table, offset, count)))
        .isEqualTo(rows.stream().skip(offset).limit(count).toList());
  }

  private static List<List<Object>> randomRows() {
    Random random = new Random(3);
    List<Double> numbers =
        Arrays.asList(null, 0.0, -0.0, -1.5, 2.0, Double.NaN, Double.NEGATIVE_INFINITY);
    return LongStream.range(0, 100_000)
        .mapToObj(
            id ->
                row(
                    random.nextInt(50) == 0
                        ? null
                        : "a".repeat(random.nextInt(16))
                            + "\0".repeat(random.nextInt(3))
                            + "é".repeat(random.nextInt(3)),
                    numbers.get(random.nextInt(numbers.size())),
                    id))
        .toList();
  }
}
