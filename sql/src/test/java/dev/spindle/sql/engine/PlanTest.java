package dev.spindle.sql.engine;

import static dev.spindle.sql.engine.TestEngine.aggregation;
import static dev.spindle.sql.engine.TestEngine.call;
import static dev.spindle.sql.engine.TestEngine.column;
import static dev.spindle.sql.engine.TestEngine.row;
import static dev.spindle.sql.engine.TestEngine.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.storage.StorageLevel;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.table.RangeTable;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PlanTest {
  private static final AtomicLong CALLS = new AtomicLong();

  @AutoClose private final TestEngine engine = new TestEngine();

  @Test
  void filtersAndColumnsReachTheScansAndJoinsFollowTheirKeys() {
    RelNode large = Plans.scan(new RangeTable(0, 100_000, 1, 2));
    RelNode wide =
        table(
            List.of(Type.LONG, Type.STRING, Type.STRING),
            List.of(row(1L, "a", "x"), row(2L, "b", "y")));
    RelNode all =
        Plans.join(
            Plans.join(
                large, Plans.scan(new RangeTable(0, 1_000, 1, 2)), JoinRelType.INNER, Literal.TRUE),
            wide,
            JoinRelType.INNER,
            Literal.TRUE);
    RelNode filtered =
        Plans.filter(
            all,
            Logic.and(
                List.of(
                    call("=", column(all, 0), column(all, 2)),
                    call("=", column(all, 1), column(all, 2)),
                    call("=", column(all, 3), Literal.of("b")))));
    RelNode counted = Plans.aggregate(filtered, List.of(), List.of(aggregation("count")));

    assertThat(engine.engine().explain(counted, false))
        .contains("Scan local rows [c0, c1] where (c1 = 'b')")
        .doesNotContain("Join inner\n", "Filter");
    assertThat(engine.rows(counted)).containsExactly(row(1L));
  }

  @Test
  void aGuardStaysBeforeWhatItGuards() {
    RelNode numbers = Plans.scan(new RangeTable(0, 4, 1, 2));
    RelNode guarded = Plans.filter(numbers, call("<>", column(numbers, 0), Literal.of(0L)));
    RelNode ratios = Plans.project(guarded, List.of(call("/", Literal.of(6L), column(numbers, 0))));

    assertThat(engine.rows(Plans.filter(ratios, call(">", column(ratios, 0), Literal.of(2.0)))))
        .containsExactly(row(6.0), row(3.0));
  }

  @Test
  void aNondeterministicColumnIsComputedOnceForEachRow() {
    RelNode counted =
        Plans.project(
            Plans.scan(new RangeTable(0, 10, 1, 2)), List.of(countingRows().nondeterministic()));
    RelNode twice =
        Plans.project(
            Plans.filter(counted, Logic.isNotNull(column(counted, 0))),
            List.of(column(counted, 0), column(counted, 0)));

    assertThat(engine.rows(twice)).hasSize(10);
    assertThat(CALLS).hasValue(10);
  }

  @Test
  void aCachedPlanIsComputedOnceEvenInsideAnEarlierPlan() {
    RelNode counted =
        Plans.project(Plans.scan(new RangeTable(0, 10, 1, 2)), List.of(countingRows()));
    RelNode summed =
        Plans.aggregate(counted, List.of(), List.of(aggregation("sum", column(counted, 0))));
    engine.engine().cache(counted, StorageLevel.MEMORY_AND_DISK);

    assertThat(engine.rows(summed)).containsExactly(row(45L));
    assertThat(engine.rows(counted)).hasSize(10);
    assertThat(CALLS).hasValue(10);
    engine.engine().uncache(counted);
    assertThat(engine.rows(counted)).hasSize(10);
    assertThat(CALLS).hasValue(20);
  }

  @Test
  void anAggregationThatIsReadTwiceRunsOnce() {
    RelNode counted =
        Plans.project(Plans.scan(new RangeTable(0, 10, 1, 2)), List.of(countingRows()));
    RelNode distinct = Plans.distinct(counted);

    assertThat(engine.rows(Plans.union(List.of(distinct, distinct)))).hasSize(20);
    assertThat(CALLS).hasValue(10);
  }

  @Test
  void longPlansAreNoTrouble() {
    RelNode plan = Plans.scan(new RangeTable(0, 3, 1, 1));
    for (int step = 0; step < 300; step++) {
      List<Expression> columns = new ArrayList<>(Terms.columns(plan));
      columns.add(call("+", columns.get(step), Literal.of(1L)));
      plan =
          Plans.filter(
              Plans.project(plan, columns, Collections.nCopies(step + 2, "c")),
              Logic.isNotNull(columns.get(0)));
    }
    RelNode all = Plans.project(plan, List.of(column(plan, 300)));
    for (int step = 0; step < 300; step++) {
      all = Plans.union(List.of(all, Plans.scan(new RangeTable(step, step + 1, 1, 1))));
    }

    assertThat(engine.rows(all)).hasSize(303).startsWith(row(300L), row(301L), row(302L), row(0L));
  }

  @Test
  void aSmallLimitReadsOnlyTheFirstPartitions() {
    RelNode counted =
        Plans.project(Plans.scan(new RangeTable(0, 1_000, 1, 100)), List.of(countingRows()));

    assertThat(engine.rows(Plans.limit(counted, 0, 12))).hasSize(12);
    assertThat(CALLS).hasValue(50);
  }

  @Test
  void tasksFollowTheTrueSizeOfAShuffleUnlessACountIsGiven() {
    RelNode few = Plans.scan(new RangeTable(0, 100, 1, 4));
    RelNode many = Plans.scan(new RangeTable(0, 500_000, 1, 4));

    assertThat(engine.engine().batches(Plans.distinct(few)).partitionCount()).isEqualTo(1);
    assertThat(engine.engine().batches(Plans.distinct(many)).partitionCount()).isEqualTo(2);
    assertThat(engine.engine().batches(Plans.repartition(few, 7, List.of())).partitionCount())
        .isEqualTo(7);
  }

  private static Call countingRows() {
    CALLS.set(0);
    return new Call(
        "counting",
        List.of(new ColumnRef(0, Type.LONG)),
        Type.LONG,
        false,
        (arguments, batch) -> {
          CALLS.addAndGet(batch.size());
          return arguments.get(0).evaluate(batch);
        });
  }
}
