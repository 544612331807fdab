package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Attribute;
import dev.spindle.sql.analysis.Joins;
import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.RowOperations;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.function.Generators;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.table.LocalTable;
import dev.spindle.sql.table.RangeTable;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Turns what a FROM lists into a relation. */
final class Tables {
  private final Queries queries;
  private final Parsed parsed;
  private final Expressions expressions;
  private final Relation oneRow;
  private final List<String> broadcast;

  Tables(Queries queries, Parsed parsed) {
    this(queries, parsed, List.of());
  }

  /** The tables with these names are to be broadcast. */
  Tables(Queries queries, Parsed parsed, List<String> broadcast) {
    this.broadcast = broadcast;
    this.queries = queries;
    this.parsed = parsed;
    this.expressions = new Expressions(parsed, List.of());
    this.oneRow = Relation.scan(queries.catalog(), LocalTable.oneRow());
  }

  Relation of(SqlNode node) {
    return switch (node.getKind()) {
      case IDENTIFIER -> hinted(queries.table(parsed.names(node)), node);
      case AS ->
          hinted(
              aliased(of(((SqlCall) node).operand(0)), (SqlCall) node),
              ((SqlCall) node).operand(1));
      case JOIN -> join((SqlJoin) node);
      case COLLECTION_TABLE -> function(((SqlCall) node).operand(0));
      case LATERAL -> throw Expressions.unsupported("A LATERAL subquery");
      default -> queries.query(node);
    };
  }

  Relation values(SqlCall values) {
    List<List<Expression>> rows =
        values.getOperandList().stream()
            .map(row -> ((SqlCall) row).getOperandList().stream().map(this::constant).toList())
            .toList();
    if (rows.stream().map(List::size).distinct().count() > 1) {
      throw new AnalysisFailure("All rows of VALUES must have as many columns.");
    }
    List<Field> fields = new ArrayList<>();
    List<Vector> columns = new ArrayList<>();
    for (int index = 0; index < rows.get(0).size(); index++) {
      int column = index;
      List<Expression> cells =
          Coercion.unify(
              "VALUES",
              rows.stream().map(row -> row.get(column)).toList(),
              queries.catalog().zone());
      VectorBuilder builder = VectorBuilder.of(cells.get(0).type().layout(), cells.size());
      cells.forEach(cell -> builder.addAll(cell.evaluate(Batch.of(List.of(), 1)), 1));
      columns.add(builder.build());
      fields.add(
          new Field(
              "col" + (index + 1),
              cells.get(0).type(),
              cells.stream().anyMatch(Expression::nullable)));
    }
    return Relation.scan(queries.catalog(), new LocalTable(fields, Batch.of(columns, rows.size())));
  }

  long wholeNumber(SqlNode node, String place) {
    if (constant(node) instanceof Literal literal
        && literal.type().isIntegral()
        && literal.value() instanceof Long number) {
      return number;
    }
    throw new AnalysisFailure(place + " needs a whole number.");
  }

  private Expression constant(SqlNode node) {
    Expression value = oneRow.resolve(expressions.of(node), "a constant");
    if (!value.deterministic()) {
      throw Expressions.unsupported("A random value where a constant is due");
    }
    return Functions.atTime(value, Instant.now());
  }

  private Relation hinted(Relation rows, SqlNode name) {
    return broadcast.stream().anyMatch(parsed.name(name)::equalsIgnoreCase)
        ? RowOperations.replan(rows, Plans::broadcast)
        : rows;
  }

  private Relation aliased(Relation rows, SqlCall alias) {
    List<String> columns = columnNames(alias);
    return (columns.isEmpty() ? rows : Projections.rename(rows, columns))
        .as(parsed.names(alias.operand(1)));
  }

  private List<String> columnNames(SqlCall alias) {
    return alias.getOperandList().stream().skip(2).map(parsed::name).toList();
  }

  private Relation function(SqlCall call) {
    String name = parsed.name(call.getOperator().getNameAsId());
    if (Generators.isGenerator(name)) {
      return Projections.select(oneRow, List.of(expressions.of(call)));
    } else if (!name.equalsIgnoreCase("range")
        || call.operandCount() < 1
        || call.operandCount() > 4) {
      throw Expressions.unsupported(
          "The table function " + name + " with " + call.operandCount() + " arguments");
    }
    long[] given =
        call.getOperandList().stream()
            .mapToLong(argument -> wholeNumber(argument, "range"))
            .toArray();
    return Relation.scan(
        queries.catalog(),
        new RangeTable(
            given.length > 1 ? given[0] : 0,
            given.length > 1 ? given[1] : given[0],
            given.length > 2 ? given[2] : 1,
            given.length > 3
                ? (int) Math.min(Integer.MAX_VALUE, given[3])
                : queries.catalog().engine().driver().defaultParallelism()));
  }

  private Relation join(SqlJoin join) {
    Relation left = of(join.getLeft());
    if (join.getRight() instanceof SqlCall alias
        && alias.getKind() == SqlKind.AS
        && isLateralView(alias)) {
      return lateralView(left, alias, join.getJoinType() == JoinType.LEFT);
    }
    Relation right = of(join.getRight());
    JoinRelType kind =
        switch (join.getJoinType()) {
          case COMMA, CROSS, INNER -> JoinRelType.INNER;
          case LEFT_SEMI_JOIN -> JoinRelType.SEMI;
          case LEFT_ANTI_JOIN -> JoinRelType.ANTI;
          default -> Joins.kind(join.getJoinType().name());
        };
    if (join.isNatural()) {
      return Joins.using(left, right, kind, Joins.commonNames(left, right));
    } else if (join.getCondition() instanceof SqlNodeList names) {
      return Joins.using(left, right, kind, names.stream().map(parsed::name).toList());
    }
    List<Node> conditions =
        Clauses.conjuncts(join.getCondition(), new Expressions(parsed, List.of(), left, right));
    List<Node> plain =
        conditions.stream().filter(condition -> !Nodes.hasSubquery(condition)).toList();
    List<Node> others = conditions.stream().filter(Nodes::hasSubquery).toList();
    if (others.isEmpty()) {
      return Joins.on(left, right, kind, Nodes.all(plain));
    } else if (kind == JoinRelType.INNER) {
      return Subqueries.filtered(queries, Joins.on(left, right, kind, Nodes.all(plain)), others);
    } else if (kind.generatesNullsOnLeft()
        || others.stream()
            .anyMatch(
                condition ->
                    condition.contains(
                        part -> part instanceof Node.Name name && Nodes.isKnown(name, left)))) {
      throw Expressions.unsupported(
          "A subquery in the ON of an outer, semi or anti join, unless it is a left one and the condition is about its right side alone,");
    }
    return Joins.on(left, Subqueries.filtered(queries, right, others), kind, Nodes.all(plain));
  }

  /**
   * {@link Dialect} writes one as an APPLY, which Calcite turns into a join with a lateral table
   * function.
   */
  private static boolean isLateralView(SqlCall alias) {
    return alias.operand(0) instanceof SqlCall lateral
        && lateral.getKind() == SqlKind.LATERAL
        && lateral.operand(0).getKind() == SqlKind.COLLECTION_TABLE;
  }

  private Relation lateralView(Relation left, SqlCall alias, boolean outer) {
    SqlCall table = alias.<SqlCall>operand(0).operand(0);
    if (!(expressions.of(table.operand(0)) instanceof Node.Invocation call)
        || !Generators.isGenerator(call.name())) {
      throw Expressions.unsupported("LATERAL VIEW of anything but a generator such as explode");
    }
    Node generator =
        Node.call(
            outer && !call.name().endsWith("_outer") ? call.name() + "_outer" : call.name(),
            call.arguments());
    List<String> names = columnNames(alias);
    Relation rows =
        Projections.select(
            left,
            Nodes.concat(
                Nodes.positions(0, left.width()),
                List.of(names.isEmpty() ? generator : new Node.Alias(generator, names, null))));
    List<Attribute> added =
        rows.as(parsed.names(alias.operand(1))).attributes().subList(left.width(), rows.width());
    return Relation.of(
        rows.environment(),
        rows.plan(),
        Nodes.concat(rows.attributes().subList(0, left.width()), added));
  }
}
