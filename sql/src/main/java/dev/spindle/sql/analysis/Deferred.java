package dev.spindle.sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.function.Generator;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.window.WindowCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates, windows and generators that some expressions contain. Each stands in those
 * expressions as a column past the input's last, until the plan that computes it has been built.
 */
final class Deferred {
  sealed interface Value {}

  record Aggregate(Aggregation call) implements Value {}

  /** The bits that tell which keys a grouping set lacks. */
  record GroupingBits() implements Value {}

  record Windowed(List<Expression> partitionBy, List<SortKey> orderBy, WindowCall call)
      implements Value {}

  /** The number tells equal generators apart, since each multiplies the rows. */
  record Generated(Generator generator, int number, int field) implements Value {}

  private final Relation input;
  private final List<Value> values = new ArrayList<>();
  private final Map<Integer, Integer> positions = new HashMap<>();
  private RelNode plan;
  private @Nullable List<Expression> keys;

  Deferred(Relation input) {
    this.input = input;
    this.plan = input.plan();
  }

  Expression add(Value value, Type type, boolean nullable) {
    if (!values.contains(value)) {
      values.add(value);
    }
    return new ColumnRef(input.width() + values.indexOf(value), type, nullable);
  }

  int count() {
    return values.size();
  }

  List<Value> usedBy(Expression expression) {
    return expression.columns().stream()
        .filter(index -> index >= input.width())
        .mapToObj(index -> values.get(index - input.width()))
        .toList();
  }

  boolean hasAggregates() {
    return values.stream().anyMatch(Aggregate.class::isInstance);
  }

  RelNode plan() {
    return plan;
  }

  /** From here on, the input's columns can only be read as parts of these keys. */
  void aggregate(List<Expression> groupKeys, @Nullable List<Set<Integer>> sets) {
    keys = groupKeys;
    List<Aggregation> calls = new ArrayList<>();
    for (int index = 0; index < values.size(); index++) {
      if (values.get(index) instanceof Aggregate aggregate) {
        positions.put(index, groupKeys.size() + (sets == null ? 0 : 1) + calls.size());
        calls.add(aggregate.call());
      } else if (values.get(index) instanceof GroupingBits) {
        positions.put(index, groupKeys.size());
      }
    }
    plan =
        sets == null
            ? Plans.aggregate(plan, groupKeys, calls)
            : Plans.groupingSets(plan, groupKeys, sets, calls);
  }

  /** Plans the generators, and then the windows, which thus see the generated rows. */
  void planTheRest() {
    for (int index = 0; index < values.size(); index++) {
      if (values.get(index) instanceof Generated) {
        position(index);
      }
    }
    for (int index = 0; index < values.size(); index++) {
      position(index);
    }
  }

  /** The same expression over the columns of {@link #plan}. */
  Expression lift(Expression expression) {
    if (keys != null && keys.contains(expression)) {
      return new ColumnRef(keys.indexOf(expression), expression.type());
    } else if (expression instanceof Call call) {
      return values.isEmpty() && keys == null ? call : call.withArguments(lift(call.arguments()));
    } else if (expression instanceof ColumnRef column && column.index() >= input.width()) {
      return new ColumnRef(
          position(column.index() - input.width()), column.type(), column.nullable());
    } else if (expression instanceof ColumnRef column && keys != null) {
      throw new AnalysisFailure(
          "The column `%s` is neither grouped by nor aggregated. Group by it, or wrap it in an aggregate such as first(), or use the aggregate over a window."
              .formatted(input.attributes().get(column.index()).name()));
    }
    return expression;
  }

  List<Expression> lift(List<Expression> expressions) {
    return expressions.stream().map(this::lift).toList();
  }

  private int position(int index) {
    if (!positions.containsKey(index)) {
      if (values.get(index) instanceof Generated generated) {
        generate(generated.generator(), index - generated.field());
      } else {
        window((Windowed) values.get(index), index);
      }
    }
    return requireNonNull(positions.get(index));
  }

  private void generate(Generator generator, int first) {
    Expression rows = lift(generator.rows());
    for (int field = 0; field < generator.fields().size(); field++) {
      positions.put(first + field, Terms.width(plan) + field);
    }
    plan = Plans.generate(plan, rows, generator.fields(), generator.outer());
  }

  /** Takes along the other calls over the same window that need nothing unplanned. */
  private void window(Windowed window, int index) {
    List<Expression> partitionBy = lift(window.partitionBy());
    List<SortKey> orderBy =
        window.orderBy().stream().map(key -> key.on(lift(key.expression()))).toList();
    Map<Integer, WindowCall> calls = new LinkedHashMap<>();
    for (int other = index; other < values.size(); other++) {
      if (values.get(other) instanceof Windowed next
          && !positions.containsKey(other)
          && next.partitionBy().equals(window.partitionBy())
          && next.orderBy().equals(window.orderBy())
          && (other == index || next.call().arguments().stream().allMatch(this::isPlanned))) {
        calls.put(other, next.call().over(lift(next.call().arguments())));
      }
    }
    int position = Terms.width(plan);
    for (int planned : calls.keySet()) {
      positions.put(planned, position++);
    }
    plan = Plans.window(plan, partitionBy, orderBy, List.copyOf(calls.values()));
  }

  private boolean isPlanned(Expression expression) {
    return expression.columns().stream()
        .allMatch(index -> index < input.width() || positions.containsKey(index - input.width()));
  }
}
