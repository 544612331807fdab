package dev.spindle.sql.engine;

import static dev.spindle.sql.engine.TestEngine.assertSameRows;
import static dev.spindle.sql.engine.TestEngine.row;
import static dev.spindle.sql.engine.TestEngine.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.physical.SqlSettings;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JoinTest {
  private static final List<Type> TYPES = List.of(Type.LONG, Type.STRING, Type.LONG);

  @AutoClose private final TestEngine engine = new TestEngine();

  private enum On {
    ONE_KEY((left, right) -> left.get(0) != null && left.get(0).equals(right.get(0))),
    TWO_KEYS_ONE_NULL_SAFE(
        (left, right) ->
            ONE_KEY.holds.test(left, right) && Objects.equals(left.get(1), right.get(1))),
    KEY_AND_MORE(
        (left, right) ->
            ONE_KEY.holds.test(left, right) && (Long) left.get(2) < (Long) right.get(2)),
    NO_KEY((left, right) -> (Long) left.get(2) < (Long) right.get(2));

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas have no state.
    final BiPredicate<List<Object>, List<Object>> holds;

    On(BiPredicate<List<Object>, List<Object>> holds) {
      this.holds = holds;
    }

    Expression condition() {
      List<Expression> both = ColumnRef.all(Stream.concat(TYPES.stream(), TYPES.stream()).toList());
      Expression key = Comparison.EQUAL.apply(both.get(0), both.get(3));
      Expression less = Comparison.LESS.apply(both.get(2), both.get(5));
      return switch (this) {
        case ONE_KEY -> key;
        case TWO_KEYS_ONE_NULL_SAFE ->
            Logic.and(List.of(key, Comparison.nullSafeEqual(both.get(4), both.get(1))));
        case KEY_AND_MORE -> Logic.and(List.of(less, key));
        case NO_KEY -> less;
      };
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"})
  void givesWhatNestedLoopsGiveHoweverItRuns(JoinRelType kind) {
    Random random = new Random(kind.name().length());
    for (String threshold : List.of("-1", "10m")) {
      engine.set(SqlSettings.BROADCAST_THRESHOLD, threshold);
      for (On on : On.values()) {
        for (int[] sizes : new int[][] {{0, 5}, {5, 0}, {12, 400}, {400, 30}}) {
          List<List<Object>> left = rows(random, sizes[0], 40, "");
          List<List<Object>> right = rows(random, sizes[1], 40, "");
          assertSameRows(
              engine.rows(
                  Plans.join(table(TYPES, left), table(TYPES, right), kind, on.condition())),
              expected(left, right, kind, on));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL", "SEMI", "ANTI"})
  void spillsSidesThatDoNotFitEvenWithOneKey(JoinRelType kind) {
    engine.set(SqlSettings.BROADCAST_THRESHOLD, "-1");
    engine.set(SqlSettings.SHUFFLE_PARTITIONS, "1");
    Random random = new Random(1);
    String padding = "x".repeat(3000);
    List<List<Object>> left = rows(random, 1500, 3, padding);
    List<List<Object>> right = new ArrayList<>();
    // Few pairs meet the further condition, so the result stays small.
    rows(random, 1500, 2, padding)
        .forEach(each -> right.add(row(each.get(0), each.get(1), (Long) each.get(2) - 970)));
    // Always true, but it keeps the large column of both sides from being pruned.
    Expression texts =
        Comparison.nullSafeEqual(new ColumnRef(1, Type.STRING), new ColumnRef(4, Type.STRING));
    Expression condition = Logic.and(List.of(On.KEY_AND_MORE.condition(), Logic.isNotNull(texts)));
    RelNode joined = Plans.join(table(TYPES, left), table(TYPES, right), kind, condition);

    assertThat(engine.spilledBytes(joined)).isPositive();
    assertSameRows(engine.rows(joined), expected(left, right, kind, On.KEY_AND_MORE));
  }

  @Test
  void keysOfAnUpperJoinDoNotChangeWhatAnOuterJoinBelowItGives() {
    Random random = new Random(2);
    List<List<Object>> left = rows(random, 300, 200, "");
    List<List<Object>> right = rows(random, 300, 200, "");
    for (JoinRelType kind :
        List.of(JoinRelType.INNER, JoinRelType.LEFT, JoinRelType.RIGHT, JoinRelType.FULL)) {
      for (int key : new int[] {0, 2, 3, 5}) {
        List<List<Object>> lower = expected(left, right, kind, On.ONE_KEY);
        Set<Object> wanted =
            lower.stream()
                .map(each -> each.get(key))
                .filter(Objects::nonNull)
                .limit(9)
                .collect(Collectors.toSet());
        RelNode upper =
            Plans.join(
                Plans.join(table(TYPES, left), table(TYPES, right), kind, On.ONE_KEY.condition()),
                table(List.of(Type.LONG), wanted.stream().map(value -> row(value)).toList()),
                JoinRelType.SEMI,
                Comparison.EQUAL.apply(new ColumnRef(key, Type.LONG), new ColumnRef(6, Type.LONG)));
        assertSameRows(
            engine.rows(upper),
            lower.stream().filter(each -> wanted.contains(each.get(key))).toList());
      }
    }
  }

  private static List<List<Object>> rows(Random random, int count, int keys, String padding) {
    List<String> texts =
        Arrays.asList(null, padding, padding + "short", padding + "longer than a word");
    // The keys lie around the range that the index keeps for its own marks.
    return Stream.generate(
            () ->
                row(
                    random.nextInt(10) == 0 ? null : (0x8001L << 48) - 1 + random.nextInt(keys),
                    texts.get(random.nextInt(4)),
                    (long) random.nextInt(1000)))
        .limit(count)
        .toList();
  }

  private static List<List<Object>> expected(
      List<List<Object>> left, List<List<Object>> right, JoinRelType kind, On on) {
    List<List<Object>> rows = new ArrayList<>();
    List<Object> nulls = row(null, null, null);
    for (List<Object> first : left) {
      List<List<Object>> partners =
          right.stream().filter(second -> on.holds.test(first, second)).toList();
      if (!kind.projectsRight()) {
        rows.addAll(partners.isEmpty() == (kind == JoinRelType.ANTI) ? List.of(first) : List.of());
      } else {
        (partners.isEmpty() && kind.generatesNullsOnRight() ? List.of(nulls) : partners)
            .forEach(second -> rows.add(pair(first, second)));
      }
    }
    for (List<Object> second : right) {
      if (kind.generatesNullsOnLeft()
          && left.stream().noneMatch(first -> on.holds.test(first, second))) {
        rows.add(pair(nulls, second));
      }
    }
    return rows;
  }

  private static List<Object> pair(List<Object> first, List<Object> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
