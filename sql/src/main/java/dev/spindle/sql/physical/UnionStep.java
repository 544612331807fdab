package dev.spindle.sql.physical;

import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.vector.Batch;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Gives the partitions of each input in turn. */
final class UnionStep extends Step {
  UnionStep(RelNode plan, List<Step> inputs) {
    super("Union", plan, inputs);
  }

  @Override
  public String detail() {
    return "";
  }

  @Override
  RDD<Batch> run(Execution execution, List<JoinFilter> filters) {
    return execution
        .driver()
        .lineage()
        .union(inputs().stream().map(input -> execution.run(input, filters)).toList());
  }
}
