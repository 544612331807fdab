package dev.spindle.sql.plan;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.jspecify.annotations.Nullable;

/** A {@link Call} or a {@link Literal} as Calcite carries it. */
final class BoundOperator extends SqlFunction {
  private final Expression template;

  BoundOperator(Expression template, RelDataType type) {
    super(
        template instanceof Call call ? call.name() : template.toString(),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type),
        null,
        null,
        SqlFunctionCategory.USER_DEFINED_FUNCTION);
    this.template = template;
  }

  Expression apply(List<Expression> arguments) {
    return template instanceof Call call ? call.withArguments(arguments) : template;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof BoundOperator that)) {
      return false;
    }
    if (template instanceof Call call && that.template instanceof Call thatCall) {
      return call.isSameFunction(thatCall);
    }
    return template.equals(that.template);
  }

  @Override
  public int hashCode() {
    return getName().hashCode();
  }
}
