package dev.spindle.sql.plan;

import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;

/** The node for an {@link Operation}. */
public final class Extension extends SingleRel {
  private final Operation operation;

  public Extension(RelNode input, Operation operation) {
    super(input.getCluster(), input.getCluster().traitSet(), input);
    this.operation = operation;
  }

  public Operation operation() {
    return operation;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Extension(sole(inputs), operation);
  }

  @Override
  protected RelDataType deriveRowType() {
    List<Type> types = new ArrayList<>(Terms.types(input));
    types.addAll(Field.types(operation.added()));
    List<String> names = new ArrayList<>(input.getRowType().getFieldNames());
    names.addAll(Field.names(operation.added()));
    return Terms.rowType(types, names, getCluster());
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("operation", operation);
  }
}
