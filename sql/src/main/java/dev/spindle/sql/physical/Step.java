package dev.spindle.sql.physical;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;

/** An operator of a physical plan. */
public abstract class Step {
  private final String name;
  private final RelNode plan;
  private final List<Step> inputs;

  Step(String name, RelNode plan, List<Step> inputs) {
    this.name = name;
    this.plan = plan;
    this.inputs = inputs;
  }

  /** What a task does with one partition. */
  interface Work extends Serializable {
    Cursor<Batch> apply(Cursor<Batch> batches, RunningTask task) throws Exception;
  }

  interface BatchWork extends Streams.Change, Serializable {}

  public final String name() {
    return name;
  }

  public final List<Step> inputs() {
    return inputs;
  }

  /** Such as its condition or its keys. */
  public abstract String detail();

  /** Rows that the filters reject may be left out. */
  abstract RDD<Batch> run(Execution execution, List<JoinFilter> filters);

  final RelNode plan() {
    return plan;
  }

  final List<Type> types() {
    return Terms.types(plan);
  }

  final Step input() {
    return inputs.get(0);
  }

  /** This step and all below it. */
  final List<Step> all() {
    List<Step> all = new ArrayList<>(List.of(this));
    for (int next = 0; next < all.size(); next++) {
      all.addAll(all.get(next).inputs);
    }
    return all;
  }

  final String columnName(int index) {
    return plan.getRowType().getFieldNames().get(index);
  }

  final String describe(List<Expression> overThisStep) {
    return overThisStep.stream()
        .map(each -> each.describe(this::columnName))
        .collect(Collectors.joining(", "));
  }

  final String describeOrder(List<SortKey> overThisStep) {
    return overThisStep.stream()
        .map(key -> key.describe(this::columnName))
        .collect(Collectors.joining(", "));
  }

  static RDD<Batch> transform(RDD<Batch> input, Work work) {
    return input.transform((partition, batches, task) -> work.apply(batches, task), false);
  }

  static RDD<Batch> map(RDD<Batch> input, BatchWork work) {
    return transform(input, (batches, task) -> Streams.map(batches, work));
  }
}
