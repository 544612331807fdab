package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.optimizer.JoinKeys;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.syntax.Node;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.JoinRelType;

/**
 * The ties of a subquery as equalities, so that its rows can be grouped by outer row.
 *
 * @param rows the subquery's rows, perhaps with more columns after their own
 * @param keys how those rows give the values that {@code outerKeys} must equal
 */
record Ties(Relation rows, List<Node> keys, List<Expression> outerKeys, Set<Integer> nullSafe) {
  /**
   * Other ties than equalities are settled by a join with each distinct combination of the outer
   * values.
   */
  static Ties of(Relation outer, Relation rows, List<Expression> ties) {
    JoinKeys equal = JoinKeys.of(ties, outer.width());
    if (equal.residual().isEmpty()) {
      return new Ties(
          rows, equal.right().stream().map(Nodes::embed).toList(), equal.left(), equal.nullSafe());
    }
    Expression all = Logic.and(ties);
    List<Integer> used =
        all.columns().stream().filter(index -> index < outer.width()).boxed().toList();
    List<Expression> values = used.stream().<Expression>map(outer::column).toList();
    Relation joined =
        Subqueries.join(
            rows,
            Plans.distinct(Plans.project(outer.plan(), values)),
            JoinRelType.INNER,
            all.moveColumns(
                index ->
                    index < outer.width()
                        ? rows.width() + used.indexOf(index)
                        : index - outer.width()));
    return new Ties(
        joined,
        Nodes.positions(rows.width(), joined.width()),
        values,
        IntStream.range(0, used.size()).boxed().collect(Collectors.toSet()));
  }

  /** The equalities, where the keys are the columns of a join from {@code first} on. */
  List<Expression> matching(int first) {
    return IntStream.range(0, keys.size())
        .mapToObj(
            key -> {
              Expression outer = outerKeys.get(key);
              Expression inner = rows.resolve(keys.get(key), "a subquery");
              Expression column = new ColumnRef(first + key, inner.type());
              return nullSafe.contains(key)
                  ? Comparison.nullSafeEqual(outer, column)
                  : Comparison.EQUAL.apply(outer, column);
            })
        .toList();
  }
}
