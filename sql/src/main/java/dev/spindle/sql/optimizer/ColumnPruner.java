package dev.spindle.sql.optimizer;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.plan.Extension;
import dev.spindle.sql.plan.Operation;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Scan;
import dev.spindle.sql.plan.Terms;
import dev.spindle.sql.table.LocalTable;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mapping;
import org.jspecify.annotations.Nullable;

/**
 * Drops columns as soon as nothing above reads them. Calcite finds the {@code trimFields} methods
 * by reflection, which is why they and this class are public.
 */
public final class ColumnPruner extends RelFieldTrimmer {
  ColumnPruner(RelBuilder builder) {
    super(null, builder);
  }

  /** Reads only the columns in use. */
  public TrimResult trimFields(Scan scan, ImmutableBitSet used, Set<RelDataTypeField> extra) {
    List<Integer> columns = used.asList().stream().map(scan.columns()::get).toList();
    return result(
        new Scan(scan.getCluster(), scan.table(), columns), createMapping(used, Terms.width(scan)));
  }

  /**
   * Keeps what the operation reads as far as the operation, and drops a window that nothing reads.
   */
  public TrimResult trimFields(
      Extension extension, ImmutableBitSet used, Set<RelDataTypeField> extra) {
    int inputWidth = Terms.width(extension.getInput());
    int width = Terms.width(extension);
    Operation operation = extension.operation();
    boolean needless = operation instanceof Operation.Window && used.length() <= inputWidth;
    BitSet read = used.toBitSet().get(0, inputWidth);
    if (!needless) {
      var unused =
          operation.map(
              expression -> {
                read.or(expression.columns());
                return expression;
              });
    }
    ImmutableBitSet inputColumns = ImmutableBitSet.fromBitSet(read);
    RelNode input =
        narrow(trimChild(extension, extension.getInput(), inputColumns, extra), inputColumns).left;
    if (needless) {
      return result(input, createMapping(used, width));
    }
    RelNode trimmed =
        new Extension(
            input, operation.map(expression -> expression.moveColumns(inputColumns::indexOf)));
    return narrow(
        result(
            trimmed,
            createMapping(inputColumns.union(ImmutableBitSet.range(inputWidth, width)), width)),
        used);
  }

  @Override
  public TrimResult trimFields(Filter filter, ImmutableBitSet used, Set<RelDataTypeField> extra) {
    return narrow(super.trimFields(filter, used, extra), used);
  }

  @Override
  public TrimResult trimFields(Join join, ImmutableBitSet used, Set<RelDataTypeField> extra) {
    return narrow(super.trimFields(join, used, extra), used);
  }

  /** If nothing reads its one row, Calcite would make up a count of its own. */
  @Override
  public TrimResult trimFields(
      Aggregate aggregate, ImmutableBitSet used, Set<RelDataTypeField> extra) {
    if (aggregate.getGroupCount() == 0 && used.isEmpty()) {
      return result(Plans.scan(LocalTable.oneRow()), createMapping(used, Terms.width(aggregate)));
    }
    return super.trimFields(aggregate, used, extra);
  }

  /** A batch needs no column to have rows. */
  @Override
  protected TrimResult dummyProject(int width, RelNode input, @Nullable RelNode original) {
    return result(Plans.project(input, List.of()), createMapping(ImmutableBitSet.of(), width));
  }

  /** Calcite leaves the columns that a node read for itself, which would then be shuffled. */
  private TrimResult narrow(TrimResult trimmed, ImmutableBitSet used) {
    Mapping mapping = trimmed.right;
    List<Expression> all = Terms.columns(trimmed.left);
    List<Expression> kept =
        used.asList().stream().map(column -> all.get(mapping.getTarget(column))).toList();
    return result(
        kept.equals(all) ? trimmed.left : Plans.project(trimmed.left, kept),
        createMapping(used, mapping.getSourceCount()));
  }
}
