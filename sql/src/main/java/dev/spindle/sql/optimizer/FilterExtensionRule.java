package dev.spindle.sql.optimizer;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.plan.Extension;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Terms;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;

/** Moves the conditions of a filter below an {@link Extension} that lets them pass. */
final class FilterExtensionRule extends RelOptRule {
  @SuppressWarnings(
      "deprecation") // The alternative needs an annotation processor, for a rule without options.
  FilterExtensionRule() {
    super(operand(LogicalFilter.class, operand(Extension.class, any())));
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    LogicalFilter filter = call.rel(0);
    Extension extension = call.rel(1);
    RelNode input = extension.getInput();
    Map<Boolean, List<Expression>> passes =
        Logic.conjuncts(Terms.expression(filter.getCondition())).stream()
            .collect(
                Collectors.partitioningBy(
                    condition ->
                        condition.columns().length() <= Terms.width(input)
                            && extension.operation().letsFilterPass(condition.columns())));
    List<Expression> below = passes.getOrDefault(true, List.of());
    if (!below.isEmpty()) {
      RelNode moved = new Extension(Plans.filter(input, Logic.and(below)), extension.operation());
      call.transformTo(Plans.filter(moved, Logic.and(passes.getOrDefault(false, List.of()))));
    }
  }
}
