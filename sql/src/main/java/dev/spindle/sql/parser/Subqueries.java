package dev.spindle.sql.parser;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Attribute;
import dev.spindle.sql.analysis.Environment;
import dev.spindle.sql.analysis.Joins;
import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.RowOperations;
import dev.spindle.sql.analysis.UnknownColumn;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.SqlNode;

/**
 * Rows, to which the subqueries in their expressions are joined. A condition that only asks whether
 * a subquery has a match becomes a semi or an anti join. Any other use adds columns: aggregates of
 * the subquery's rows for each of these.
 */
final class Subqueries {
  private static final Node COUNT = Node.call("count", Node.literal(1));

  /**
   * A subquery's result, whose first columns are its own, and the ties over the outer columns and
   * then its.
   */
  private record Result(Relation rows, int width, List<Expression> ties) {}

  private final Queries queries;
  private Relation rows;

  Subqueries(Queries queries, Relation rows) {
    this.queries = queries;
    this.rows = rows;
  }

  /** The columns of the right side get names that no query can hold by chance. */
  static Relation join(Relation left, RelNode right, JoinRelType kind, Expression condition) {
    List<Attribute> columns =
        Terms.types(right).stream()
            .map(type -> Attribute.of(new Field("(subquery)", type, true), null))
            .toList();
    return Joins.on(
        left, Relation.of(left.environment(), right, columns), kind, Nodes.embed(condition));
  }

  /** The rows that meet all the conditions, with no more columns than they had. */
  static Relation filtered(Queries queries, Relation input, List<Node> conditions) {
    Subqueries kept = new Subqueries(queries, input);
    kept.filter(conditions);
    return Projections.select(kept.relation(), Nodes.positions(0, input.width()));
  }

  Relation relation() {
    return rows;
  }

  /** The plain conditions come first, so that they reach the tables. */
  void filter(List<Node> conditions) {
    List<Node> plain =
        conditions.stream().filter(condition -> !Nodes.hasSubquery(condition)).toList();
    if (!plain.isEmpty()) {
      keep(Nodes.all(plain));
    }
    for (Node condition : conditions.stream().filter(Nodes::hasSubquery).toList()) {
      boolean negated = condition instanceof Node.Invocation call && call.name().equals("not");
      if ((negated ? condition.children().get(0) : condition) instanceof Node.Subquery test
          && test.use() != Node.Subquery.Use.SCALAR) {
        filterBy((Node.Subquery) test.map(this::plan), negated);
      } else {
        keep(plan(condition));
      }
    }
  }

  /** Returns the expression with its subqueries replaced by columns that it adds. */
  Node plan(Node node) {
    return Nodes.replace(
        node,
        part -> {
          if (part instanceof Node.Subquery use) {
            Node.Subquery planned = (Node.Subquery) use.map(this::plan);
            return value(planned, open(planned));
          }
          return null;
        });
  }

  private void keep(Node condition) {
    rows = RowOperations.filter(rows, condition);
  }

  private Subquery open(Node.Subquery use) {
    try {
      return Subquery.of((SqlNode) use.query(), rows, queries);
    } catch (UnknownColumn e) {
      throw new AnalysisFailure(
          e.getMessage()
              + " A subquery can name the columns of the query right around it only in its own WHERE.");
    }
  }

  private void filterBy(Node.Subquery test, boolean negated) {
    Subquery query = open(test);
    if (query.isOneGroup()) {
      keep(negated ? Node.call("not", value(test, query)) : value(test, query));
      return;
    }
    Result result = result(query, test);
    List<Expression> equal = equalities(test, result);
    RelNode right = result.rows().plan();
    if (!negated || equal.isEmpty()) {
      boolean anyRowWillDo = result.ties().isEmpty() && equal.isEmpty();
      joinWith(
          anyRowWillDo ? Plans.limit(right, 0, 1) : right,
          negated ? JoinRelType.ANTI : JoinRelType.SEMI,
          Nodes.concat(result.ties(), equal));
    } else if (equal.size() > 1) {
      joinWith(
          right,
          JoinRelType.ANTI,
          Nodes.concat(result.ties(), equal.stream().map(Subqueries::notFalse).toList()));
    } else {
      // NOT IN also fails for a null on either side. Three joins keep each of them a quick one.
      joinWith(right, JoinRelType.ANTI, Nodes.concat(result.ties(), equal));
      dropWhereNull(
          result, Plans.filter(right, Logic.isNull(result.rows().column(0))), Literal.TRUE);
      dropWhereNull(result, right, Logic.isNull(rows.resolve(test.operands().get(0), "IN")));
    }
  }

  private void dropWhereNull(Result result, RelNode right, Expression condition) {
    joinWith(
        result.ties().isEmpty() ? Plans.limit(right, 0, 1) : right,
        JoinRelType.ANTI,
        Nodes.concat(result.ties(), List.of(condition)));
  }

  private void joinWith(RelNode right, JoinRelType kind, List<Expression> conditions) {
    rows = join(rows, right, kind, Logic.and(conditions));
  }

  private static Expression notFalse(Expression condition) {
    return Logic.not(Comparison.nullSafeEqual(condition, Literal.FALSE));
  }

  private Node value(Node.Subquery use, Subquery query) {
    if (query.isOneGroup()) {
      return valueOfOneGroup(use, query);
    }
    Relation outer = rows;
    Result result = result(query, use);
    return switch (use.use()) {
      case EXISTS -> any(outer, result, List.of());
      case IN -> {
        List<Expression> equal = equalities(use, result);
        Node found = any(outer, result, equal);
        Node perhaps =
            equal.size() == 1
                ? anyNull(outer, result, use)
                : any(outer, result, equal.stream().map(Subqueries::notFalse).toList());
        yield Node.call(
            "case", found, Node.literal(true), perhaps, Node.literal(null), Node.literal(false));
      }
      case SCALAR -> {
        checkWidth(result.width(), 1);
        List<Node> seen =
            aggregate(
                outer,
                result.rows(),
                result.ties(),
                List.of(COUNT, Node.call("first", new Node.Position(0))));
        Node failure =
            Node.call(
                "raise_error",
                Node.literal(
                    "A subquery that is used as a value gave more than one row. Aggregate or limit it."));
        yield Node.call("case", Node.call(">", seen.get(0), Node.literal(1)), failure, seen.get(1));
      }
    };
  }

  private Node any(Relation outer, Result result, List<Expression> conditions) {
    return Node.call(
        ">",
        aggregate(outer, result.rows(), Nodes.concat(result.ties(), conditions), List.of(COUNT))
            .get(0),
        Node.literal(0));
  }

  private Node anyNull(Relation outer, Result result, Node.Subquery in) {
    List<Node> counts =
        aggregate(
            outer,
            result.rows(),
            result.ties(),
            List.of(COUNT, Node.call("count", new Node.Position(0))));
    return Node.call(
        ">",
        counts.get(0),
        Node.call("if", Node.call("isnull", in.operands().get(0)), Node.literal(0), counts.get(1)));
  }

  /**
   * Its items are computed after the join, so that an outer row without any gets those of no rows.
   */
  private Node valueOfOneGroup(Node.Subquery use, Subquery query) {
    Clauses rest = requireNonNull(query.rest());
    Environment environment = rows.environment();
    List<Node> parts =
        Nodes.concat(
            rest.items().stream().map(Nodes::withoutAlias).toList(),
            List.of(Nodes.all(rest.having())));
    List<Node> calls =
        parts.stream()
            .flatMap(part -> Nodes.aggregates(part, environment).stream())
            .distinct()
            .toList();
    if (environment.parsed(calls).stream().anyMatch(Node.CustomAggregate.class::isInstance)) {
      throw Expressions.unsupported("A user's aggregate in a correlated subquery without GROUP BY");
    }
    List<Node> results = aggregate(rows, query.rows(), query.ties(), calls);
    List<Node> values =
        parts.stream()
            .map(
                whole ->
                    Nodes.replace(
                        whole,
                        part -> {
                          if (part instanceof Node.Subquery
                              || part instanceof Node.Position
                              || (part instanceof Node.Name name
                                  && Nodes.isKnown(name, query.rows()))) {
                            throw Expressions.unsupported(
                                "In a correlated subquery without GROUP BY, a column or a subquery outside its aggregates");
                          }
                          return calls.contains(part) ? results.get(calls.indexOf(part)) : null;
                        }))
            .toList();
    Node hasRow = values.get(values.size() - 1);
    if (use.use() == Node.Subquery.Use.EXISTS) {
      return Node.call("<=>", hasRow, Node.literal(true));
    } else if (use.use() == Node.Subquery.Use.SCALAR) {
      checkWidth(values.size() - 1, 1);
      return rest.having().isEmpty() ? values.get(0) : Node.call("case", hasRow, values.get(0));
    }
    checkWidth(values.size() - 1, use.operands().size());
    Node equal =
        Nodes.all(
            IntStream.range(0, use.operands().size())
                .<Node>mapToObj(
                    index -> Node.call("=", use.operands().get(index), values.get(index)))
                .toList());
    return Node.call("case", hasRow, equal, Node.literal(false));
  }

  /**
   * Adds the aggregates of the rows that are tied to each outer row. The outer columns are the
   * first of the current ones.
   */
  private List<Node> aggregate(
      Relation outer, Relation inner, List<Expression> conditions, List<Node> calls) {
    Ties ties = Ties.of(outer, inner, conditions);
    Relation groups =
        Aggregations.aggregate(ties.rows(), ties.keys(), null, Nodes.concat(ties.keys(), calls));
    int first = rows.width() + ties.keys().size();
    joinWith(
        groups.plan(),
        conditions.isEmpty() ? JoinRelType.INNER : JoinRelType.LEFT,
        ties.matching(rows.width()));
    return IntStream.range(0, calls.size())
        .mapToObj(
            call -> {
              Field field = groups.fields().get(ties.keys().size() + call);
              Node result = new Node.Position(first + call);
              // Only counts and collections are never null.
              Literal ofNoRows =
                  new Literal(
                      field.type().kind() == Kind.ARRAY ? new Object[0] : (Object) 0L,
                      field.type());
              return field.nullable()
                  ? result
                  : Node.call("coalesce", result, new Node.Constant(ofNoRows));
            })
        .toList();
  }

  private Result result(Subquery query, Node.Subquery use) {
    Clauses rest = query.rest();
    if (rest == null) {
      return new Result(query.rows(), query.rows().width(), List.of());
    }
    if (rest.aggregates(rows.environment())
        || (rest.distinct() && use.use() == Node.Subquery.Use.SCALAR)) {
      Ties ties = Ties.of(rows, query.rows(), query.ties());
      List<Node> keys = rest.keys().isEmpty() ? List.of() : Nodes.concat(rest.keys(), ties.keys());
      Relation grouped =
          Selection.apply(
              queries, ties.rows(), rest.withItems(Nodes.concat(rest.items(), ties.keys()), keys));
      int width = grouped.width() - ties.keys().size();
      return new Result(grouped, width, ties.matching(rows.width() + width));
    }
    List<Node> items = use.use() == Node.Subquery.Use.EXISTS ? List.of() : rest.items();
    Subqueries inner = new Subqueries(queries, query.rows());
    List<Node> planned = items.stream().map(inner::plan).toList();
    Relation selected =
        Projections.select(
            inner.relation(), Nodes.concat(planned, Nodes.positions(0, query.rows().width())));
    int width = selected.width() - query.rows().width();
    int outerWidth = rows.width();
    return new Result(
        selected,
        width,
        query.ties().stream()
            .map(tie -> tie.moveColumns(index -> index < outerWidth ? index : index + width))
            .toList());
  }

  /** For IN, over the outer columns and then the result's. */
  private List<Expression> equalities(Node.Subquery use, Result result) {
    if (use.use() == Node.Subquery.Use.IN) {
      checkWidth(result.width(), use.operands().size());
    }
    return IntStream.range(0, use.operands().size())
        .mapToObj(
            index ->
                Functions.call(
                    "=",
                    List.of(
                        rows.resolve(use.operands().get(index), "IN"),
                        Subquery.shift(result.rows().column(index), rows.width())),
                    rows.environment().zone()))
        .toList();
  }

  private static void checkWidth(int width, int wanted) {
    if (width != wanted) {
      throw new AnalysisFailure(
          "This subquery must have "
              + wanted
              + (wanted == 1 ? " column" : " columns")
              + ", but has "
              + width
              + ".");
    }
  }
}
