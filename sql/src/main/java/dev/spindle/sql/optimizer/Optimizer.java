package dev.spindle.sql.optimizer;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.rel.rules.FilterJoinRule;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rel.rules.FilterProjectTransposeRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;
import org.apache.calcite.rel.rules.ProjectMergeRule;
import org.apache.calcite.rel.rules.ProjectRemoveRule;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Pushes filters down, orders joins and drops the columns that nothing reads. Thread-safe. */
public final class Optimizer {
  /** Calcite's simplifications assume its own dialect, so the rules build with none of them. */
  private static final RelBuilderFactory BUILDER =
      RelBuilder.proto(
          Contexts.of(
              RelBuilder.Config.DEFAULT
                  .withSimplify(false)
                  .withSimplifyValues(false)
                  .withPreventEmptyFieldList(false)
                  .withAggregateUnique(true)));

  private static final HepProgram PUSH_FILTERS =
      HepProgram.builder()
          .addRuleCollection(
              List.of(
                  rule(FilterMergeRule.Config.DEFAULT),
                  rule(FilterProjectTransposeRule.Config.DEFAULT),
                  rule(FilterJoinRule.FilterIntoJoinRule.FilterIntoJoinRuleConfig.DEFAULT),
                  rule(FilterJoinRule.JoinConditionPushRule.JoinConditionPushRuleConfig.DEFAULT),
                  rule(FilterAggregateTransposeRule.Config.DEFAULT),
                  rule(FilterSetOpTransposeRule.Config.DEFAULT),
                  new FilterExtensionRule()))
          .build();

  private static final HepProgram MERGE_PROJECTS =
      HepProgram.builder()
          .addRuleCollection(
              List.of(
                  rule(ProjectMergeRule.Config.DEFAULT), rule(ProjectRemoveRule.Config.DEFAULT)))
          .build();

  private Optimizer() {}

  /** The columns keep their order, but not their names. */
  public static RelNode optimize(RelNode plan, Estimator estimator) {
    RelNode pushed = apply(PUSH_FILTERS, plan);
    RelNode ordered = JoinOrder.rewrite(pushed, estimator);
    return apply(MERGE_PROJECTS, prune(ordered == pushed ? pushed : apply(PUSH_FILTERS, ordered)));
  }

  /** The plan with other inputs, or itself if the change leaves them as they are. */
  public static RelNode withInputs(RelNode plan, UnaryOperator<RelNode> change) {
    List<RelNode> inputs = plan.getInputs().stream().map(change).toList();
    return inputs.equals(plan.getInputs()) ? plan : plan.copy(plan.getTraitSet(), inputs);
  }

  private static RelOptRule rule(RelRule.Config config) {
    return config.withRelBuilderFactory(BUILDER).toRule();
  }

  /** Synchronized, because all plans share a cluster, whose metadata cache is not thread-safe. */
  private static synchronized RelNode apply(HepProgram program, RelNode plan) {
    HepPlanner planner = new HepPlanner(program);
    planner.setRoot(plan);
    return planner.findBestExp();
  }

  private static synchronized RelNode prune(RelNode plan) {
    return new ColumnPruner(BUILDER.create(plan.getCluster(), null)).trim(plan);
  }
}
