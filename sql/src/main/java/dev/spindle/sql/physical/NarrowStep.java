package dev.spindle.sql.physical;

import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.vector.Batch;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/** A step that needs no shuffle. */
final class NarrowStep extends Step {
  private final String detail;
  private final IntUnaryOperator toInput;
  private final UnaryOperator<RDD<Batch>> work;

  /**
   * {@code toInput} says on which of the input's columns a {@link JoinFilter} can as well be
   * applied.
   */
  NarrowStep(
      String name,
      String detail,
      RelNode plan,
      Step input,
      IntUnaryOperator toInput,
      UnaryOperator<RDD<Batch>> work) {
    super(name, plan, List.of(input));
    this.detail = detail;
    this.toInput = toInput;
    this.work = work;
  }

  @Override
  public String detail() {
    return detail;
  }

  @Override
  RDD<Batch> run(Execution execution, List<JoinFilter> filters) {
    return JoinFilter.around(
        filters, toInput, passed -> work.apply(execution.run(input(), passed)));
  }
}
