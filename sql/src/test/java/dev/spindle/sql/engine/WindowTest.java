package dev.spindle.sql.engine;

import static dev.spindle.sql.engine.TestEngine.assertSameRows;
import static dev.spindle.sql.engine.TestEngine.column;
import static dev.spindle.sql.engine.TestEngine.row;
import static dev.spindle.sql.engine.TestEngine.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.table.RangeTable;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.window.WindowFrame;
import dev.spindle.sql.window.WindowFunctions;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WindowTest {
  private static final Literal CURRENT = Literal.of(0);

  @AutoClose private final TestEngine engine = new TestEngine();

  /** The partition, the ordering and a value. */
  private final RelNode small =
      table(
          List.of(Type.STRING, Type.LONG, Type.LONG),
          List.of(
              row("a", null, 1L),
              row("a", 1L, null),
              row("a", 1L, 2L),
              row("a", 2L, null),
              row("a", 5L, 4L),
              row("b", 1L, 8L)));

  private final Expression value = column(small, 2);

  @Test
  void ranksCountPeersAsOne() {
    assertThat(over(null, "row_number")).isEqualTo("[1, 2, 3, 4, 5, 1]");
    assertThat(over(null, "rank")).isEqualTo("[1, 2, 2, 4, 5, 1]");
    assertThat(over(null, "dense_rank")).isEqualTo("[1, 2, 2, 3, 4, 1]");
    assertThat(over(null, "ntile", Literal.of(3))).isEqualTo("[1, 1, 2, 2, 3, 1]");
    assertThat(over(null, "percent_rank")).isEqualTo("[0.0, 0.25, 0.25, 0.75, 1.0, 0.0]");
    assertThat(over(null, "cume_dist")).isEqualTo("[0.2, 0.6, 0.6, 0.8, 1.0, 1.0]");
  }

  @Test
  void lookupsStayInTheirPartition() {
    Literal none = new Literal(null, Type.LONG);
    assertThat(over(null, "lag", value, Literal.of(1), Literal.of(-1L)))
        .isEqualTo("[-1, 1, null, 2, null, -1]");
    assertThat(over(null, "lag", value, Literal.of(1), none, Literal.TRUE))
        .isEqualTo("[null, 1, 1, 2, 2, null]");
    assertThat(over(null, "lead", value, Literal.of(2), none, Literal.TRUE))
        .isEqualTo("[4, 4, null, null, null, null]");
    assertThat(over(null, "nth_value", value, Literal.of(2), Literal.TRUE))
        .isEqualTo("[null, 2, 2, 2, 2, null]");
  }

  @Test
  void framesGoByRowsOrByValues() {
    assertThat(over(null, "sum", value)).isEqualTo("[1, 3, 3, 3, 7, 8]");
    assertThat(over(new WindowFrame(false, null, CURRENT), "sum", value))
        .isEqualTo("[1, 1, 3, 3, 7, 8]");
    assertThat(over(new WindowFrame(false, Literal.of(1), Literal.of(2)), "sum", value))
        .isEqualTo("[2, 2, 4, 4, null, null]");
    assertThat(over(new WindowFrame(false, Literal.of(-3), Literal.of(-2)), "count"))
        .isEqualTo("[0, 0, 1, 2, 2, 0]");
    assertThat(over(new WindowFrame(true, Literal.of(-1), Literal.of(3)), "count"))
        .isEqualTo("[1, 3, 3, 4, 1, 1]");
    assertThat(over(new WindowFrame(true, CURRENT, null), "sum", value))
        .isEqualTo("[7, 6, 6, 4, 4, 8]");
  }

  @Test
  void onePartitionNeedNotFitInMemory() {
    long size = 250_000;
    RelNode numbers = Plans.scan(new RangeTable(0, size, 1, 2));
    List<Expression> id = Terms.columns(numbers);
    RelNode windowed =
        Plans.window(
            numbers,
            List.of(),
            List.of(),
            List.of(
                WindowFunctions.bind("max", id, List.of(), null, ZoneOffset.UTC),
                WindowFunctions.bind(
                    "min",
                    id,
                    List.of(),
                    new WindowFrame(false, Literal.of(-2), CURRENT),
                    ZoneOffset.UTC)));

    assertThat(engine.spilledBytes(windowed)).isPositive();
    assertThat(engine.rows(windowed))
        .isEqualTo(
            LongStream.range(0, size)
                .mapToObj(each -> row(each, size - 1, Math.max(0, each - 2)))
                .toList());
  }

  @Test
  void setOperationsCountCopiesAndMatchNulls() {
    List<Object> none = row((Object) null);
    RelNode left =
        table(List.of(Type.LONG), List.of(row(1L), row(1L), row(1L), row(2L), none, none));
    RelNode right = table(List.of(Type.LONG), List.of(row(1L), row(1L), none));

    assertSameRows(
        engine.rows(Plans.intersect(left, right, true)), List.of(row(1L), row(1L), none));
    assertSameRows(engine.rows(Plans.intersect(left, right, false)), List.of(row(1L), none));
    assertSameRows(engine.rows(Plans.except(left, right, true)), List.of(row(1L), row(2L), none));
    assertSameRows(engine.rows(Plans.except(left, right, false)), List.of(row(2L)));
  }

  private String over(WindowFrame frame, String function, Expression... arguments) {
    List<SortKey> order = List.of(SortKey.ascending(column(small, 1)));
    RelNode windowed =
        Plans.window(
            small,
            List.of(column(small, 0)),
            order,
            List.of(
                WindowFunctions.bind(function, List.of(arguments), order, frame, ZoneOffset.UTC)));
    return engine.rows(Plans.sort(windowed, List.of(SortKey.ascending(column(small, 0))))).stream()
        .map(row -> row.get(3))
        .toList()
        .toString();
  }
}
