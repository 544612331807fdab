package dev.spindle.sql.plan;

import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.Expression;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/** An {@link Aggregation} as Calcite carries it. Its filter, if any, is its last operand. */
final class BoundAggregate extends SqlAggFunction {
  private final Aggregation template;

  BoundAggregate(Aggregation template, RelDataType type) {
    super(
        template.name() + (template.filter() == null ? "" : " where"),
        null,
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type),
        null,
        null,
        SqlFunctionCategory.USER_DEFINED_FUNCTION,
        false,
        false,
        Optionality.FORBIDDEN);
    this.template = template;
  }

  Aggregation apply(List<Expression> operands) {
    int count = template.arguments().size();
    return template.over(
        List.copyOf(operands.subList(0, count)),
        count < operands.size() ? operands.get(count) : null);
  }
}
