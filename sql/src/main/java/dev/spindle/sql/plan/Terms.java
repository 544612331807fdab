package dev.spindle.sql.plan;

import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * Translates types and expressions to and from Calcite's. Logic and comparisons become its own
 * operators, which it needs to split conditions and to see which reject nulls.
 */
public final class Terms {
  private static final Map<String, SqlOperator> STANDARD =
      Map.ofEntries(
          Map.entry(Logic.AND, SqlStdOperatorTable.AND),
          Map.entry(Logic.OR, SqlStdOperatorTable.OR),
          Map.entry(Logic.NOT, SqlStdOperatorTable.NOT),
          Map.entry(Logic.IS_NULL, SqlStdOperatorTable.IS_NULL),
          Map.entry(Logic.IS_NOT_NULL, SqlStdOperatorTable.IS_NOT_NULL),
          Map.entry(Comparison.EQUAL.symbol(), SqlStdOperatorTable.EQUALS),
          Map.entry(Comparison.NOT_EQUAL.symbol(), SqlStdOperatorTable.NOT_EQUALS),
          Map.entry(Comparison.LESS.symbol(), SqlStdOperatorTable.LESS_THAN),
          Map.entry(Comparison.LESS_OR_EQUAL.symbol(), SqlStdOperatorTable.LESS_THAN_OR_EQUAL),
          Map.entry(Comparison.GREATER.symbol(), SqlStdOperatorTable.GREATER_THAN),
          Map.entry(
              Comparison.GREATER_OR_EQUAL.symbol(), SqlStdOperatorTable.GREATER_THAN_OR_EQUAL));

  private Terms() {}

  public static List<Type> types(RelNode plan) {
    return plan.getRowType().getFieldList().stream()
        .map(field -> ColumnType.unwrap(field.getType()))
        .toList();
  }

  /** A reference to each column of a plan. */
  public static List<Expression> columns(RelNode plan) {
    return ColumnRef.all(types(plan));
  }

  public static int width(RelNode plan) {
    return plan.getRowType().getFieldCount();
  }

  public static Expression expression(RexNode node) {
    if (node instanceof RexInputRef column) {
      return new ColumnRef(column.getIndex(), ColumnType.unwrap(column.getType()));
    } else if (node instanceof RexLiteral literal) {
      Type type = ColumnType.unwrap(literal.getType());
      return new Literal(
          literal.isNull() ? null : Long.valueOf(literal.isAlwaysTrue() ? 1 : 0), type);
    }
    RexCall call = (RexCall) node;
    List<Expression> operands = expressions(call.getOperands());
    if (call.getOperator() instanceof BoundOperator bound) {
      return bound.apply(operands);
    }
    return switch (call.getKind()) {
      case AND -> Logic.and(operands);
      case OR -> Logic.or(operands);
      case NOT -> Logic.not(operands.get(0));
      case IS_NULL -> Logic.isNull(operands.get(0));
      case IS_NOT_NULL -> Logic.isNotNull(operands.get(0));
      default ->
          Arrays.stream(Comparison.values())
              .filter(comparison -> call.getOperator().equals(STANDARD.get(comparison.symbol())))
              .findAny()
              .orElseThrow(() -> new IllegalStateException("The optimizer made up " + call))
              .apply(operands.get(0), operands.get(1));
    };
  }

  public static List<Expression> expressions(List<? extends RexNode> nodes) {
    return nodes.stream().map(Terms::expression).toList();
  }

  public static List<Aggregation> aggregations(Aggregate aggregate) {
    List<Expression> columns = columns(aggregate.getInput());
    return aggregate.getAggCallList().stream()
        .map(
            call ->
                ((BoundAggregate) call.getAggregation())
                    .apply(call.getArgList().stream().map(columns::get).toList()))
        .toList();
  }

  static RexNode rex(Expression expression, RelOptCluster cluster) {
    RelDataType type = type(expression.type(), cluster);
    if (expression instanceof ColumnRef column) {
      return new RexInputRef(column.index(), type);
    }
    SqlOperator operator = null;
    List<RexNode> operands = List.of();
    if (expression instanceof Call call) {
      operator = STANDARD.get(call.name());
      operands = call.arguments().stream().map(argument -> rex(argument, cluster)).toList();
    }
    return cluster
        .getRexBuilder()
        .makeCall(
            type, operator == null ? new BoundOperator(expression, type) : operator, operands);
  }

  static RelDataType type(Type type, RelOptCluster cluster) {
    RelDataTypeFactory factory = cluster.getTypeFactory();
    return factory.createTypeWithNullability(
        type.equals(Type.BOOLEAN)
            ? factory.createSqlType(SqlTypeName.BOOLEAN)
            : new ColumnType(type),
        true);
  }

  static RelDataType rowType(List<Type> types, List<String> names, RelOptCluster cluster) {
    return cluster
        .getTypeFactory()
        .createStructType(
            types.stream().map(type -> type(type, cluster)).toList(),
            SqlValidatorUtil.uniquify(names, true));
  }
}
