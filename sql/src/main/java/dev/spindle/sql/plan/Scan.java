package dev.spindle.sql.plan;

import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** Reads some columns of a table. */
public final class Scan extends AbstractRelNode {
  private final Table table;
  private final List<Integer> columns;

  public Scan(RelOptCluster cluster, Table table, List<Integer> columns) {
    super(cluster, cluster.traitSet());
    this.table = table;
    this.columns = List.copyOf(columns);
  }

  public Table table() {
    return table;
  }

  public List<Integer> columns() {
    return columns;
  }

  @Override
  protected RelDataType deriveRowType() {
    List<Field> fields = columns.stream().map(table.fields()::get).toList();
    return Terms.rowType(Field.types(fields), Field.names(fields), getCluster());
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("table", table).item("columns", columns);
  }
}
