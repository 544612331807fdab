package dev.spindle.sql.engine;

import static dev.spindle.sql.engine.TestEngine.aggregation;
import static dev.spindle.sql.engine.TestEngine.assertSameRows;
import static dev.spindle.sql.engine.TestEngine.call;
import static dev.spindle.sql.engine.TestEngine.column;
import static dev.spindle.sql.engine.TestEngine.row;
import static dev.spindle.sql.engine.TestEngine.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.physical.SqlSettings;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.table.RangeTable;
import dev.spindle.sql.type.Type;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AggregateTest {
  @AutoClose private final TestEngine engine = new TestEngine();

  @Test
  void spillsGroupsThatDoNotFitAndKeepsTheOrderOfTheirRows() {
    engine.set(SqlSettings.SHUFFLE_PARTITIONS, "1");
    RelNode numbers = Plans.scan(new RangeTable(0, 150_000, 1, 3));
    Expression id = column(numbers, 0);
    RelNode grouped =
        Plans.aggregate(
            numbers,
            List.of(call("%", id, Literal.of(50_000L))),
            List.of(
                aggregation("sum", id),
                aggregation("first", id),
                aggregation("last", id),
                aggregation("collect_list", id)));

    assertThat(engine.spilledBytes(grouped)).isPositive();
    assertSameRows(
        engine.rows(grouped),
        LongStream.range(0, 50_000)
            .mapToObj(
                key ->
                    row(
                        key,
                        3 * key + 150_000,
                        key,
                        key + 100_000,
                        List.of(key, key + 50_000, key + 100_000)))
            .toList());
  }

  @Test
  void keysAreEqualAsSqlFindsThem() {
    BigInteger huge = BigInteger.TEN.pow(30);
    RelNode rows =
        table(
            List.of(Type.DOUBLE, Type.decimal(38, 0), Type.array(Type.DOUBLE, true)),
            List.of(
                row(0.0, huge, new Object[] {0.0}),
                row(Double.NaN, BigInteger.ONE, null),
                row(null, null, new Object[0]),
                row(-0.0, huge, new Object[] {-0.0}),
                row(Double.longBitsToDouble(-1), BigInteger.ONE, null),
                row(null, null, new Object[] {null})));

    assertSameRows(
        engine.rows(Plans.aggregate(rows, Terms.columns(rows), List.of(aggregation("count")))),
        List.of(
            row(0.0, huge, List.of(0.0), 2L),
            row(Double.NaN, 1, null, 2L),
            row(null, null, List.of(), 1L),
            row(null, null, row((Object) null), 1L)));
  }

  @Test
  void distinctAndPlainCallsMixEvenOverNoRows() {
    RelNode rows =
        table(
            List.of(Type.LONG, Type.LONG),
            List.of(row(1L, 5L), row(1L, 6L), row(2L, 6L), row(null, 6L)));
    Expression large = call(">", column(rows, 1), Literal.of(5L));
    List<Aggregation> calls =
        List.of(
            AggregateFunctions.bind("count", List.of(column(rows, 0)), true, null, ZoneOffset.UTC),
            aggregation("count"),
            AggregateFunctions.bind("sum", List.of(column(rows, 1)), true, null, ZoneOffset.UTC),
            AggregateFunctions.bind("sum", List.of(column(rows, 1)), true, large, ZoneOffset.UTC),
            aggregation("count_if", large),
            aggregation("avg", column(rows, 1)));

    assertThat(engine.rows(Plans.aggregate(rows, List.of(), calls)))
        .containsExactly(row(2L, 4L, 11L, 6L, 3L, 5.75));
    assertThat(engine.rows(Plans.aggregate(Plans.filter(rows, Literal.FALSE), List.of(), calls)))
        .containsExactly(row(0L, 0L, null, null, 0L, null));
    assertThat(engine.rows(Plans.filter(Plans.aggregate(rows, List.of(), calls), Literal.FALSE)))
        .isEmpty();
  }

  @Test
  void groupingSetsTellAnAbsentKeyFromNull() {
    RelNode rows = table(List.of(Type.STRING), List.of(row("a"), row((Object) null), row("a")));

    assertSameRows(
        engine.rows(
            Plans.groupingSets(
                rows,
                Terms.columns(rows),
                List.of(Set.of(0), Set.of()),
                List.of(aggregation("count")))),
        List.of(row("a", 0L, 2L), row(null, 0L, 1L), row(null, 1L, 3L)));
  }

  @Test
  void onlyTheResultOfAnExactSumCanOverflow() {
    List<Object> largest = row(Long.MAX_VALUE);
    RelNode fits =
        table(List.of(Type.LONG), List.of(largest, largest, row(-Long.MAX_VALUE), row(-1L)));
    RelNode overflows = table(List.of(Type.LONG), List.of(largest, row(1L)));
    RelNode cents =
        table(List.of(Type.decimal(18, 2)), Collections.nCopies(30, row(999_999_999_999_999_999L)));

    assertThat(engine.rows(global(fits, "sum"))).containsExactly(row(Long.MAX_VALUE - 1));
    assertThatThrownBy(() -> engine.rows(global(overflows, "sum")))
        .hasMessageContaining("does not fit bigint");
    assertThat(engine.rows(global(cents, "sum")))
        .containsExactly(row(new BigInteger("29999999999999999970")));
    assertThat(engine.rows(global(cents, "avg")))
        .containsExactly(row(new BigInteger("9999999999999999990000")));
  }

  @ParameterizedTest
  @CsvSource({
    "var_pop, 4",
    "stddev_pop, 2",
    "var_samp, 4.571428571",
    "skewness, 0.65625",
    "kurtosis, -0.21875",
    "median, 1000000004.5"
  })
  void momentsStayAccurateWhereTheMeanIsLarge(String function, double expected) {
    RelNode rows =
        table(
            List.of(Type.DOUBLE),
            Stream.of(2, 4, 4, 4, 5, 5, 7, 9).map(value -> row(1e9 + value)).toList());

    assertThat((Double) engine.rows(global(rows, function)).get(0).get(0))
        .isCloseTo(expected, within(1e-5));
  }

  @Test
  void anApproximatePercentileKeepsToItsAccuracy() {
    RelNode numbers = Plans.scan(new RangeTable(0, 100_000, 1, 3));
    Expression shuffled =
        call("%", call("*", column(numbers, 0), Literal.of(7919L)), Literal.of(100_000L));
    Aggregation percentile =
        aggregation("percentile_approx", shuffled, Literal.of(0.9), Literal.of(100));

    assertThat(
            (Long)
                engine.rows(Plans.aggregate(numbers, List.of(), List.of(percentile))).get(0).get(0))
        .isCloseTo(90_000, within(1_000L));
  }

  private static RelNode global(RelNode rows, String function) {
    return Plans.aggregate(rows, List.of(), List.of(aggregation(function, column(rows, 0))));
  }
}
