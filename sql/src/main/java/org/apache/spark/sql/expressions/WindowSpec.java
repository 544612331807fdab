package org.apache.spark.sql.expressions;

import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.window.WindowFrame;
import java.util.List;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** The partitions, order and frame of a window. Each method returns a new one. */
public class WindowSpec {
  private final List<Node> partitionBy;
  private final List<Node> orderBy;
  private final @Nullable WindowFrame frame;

  WindowSpec(List<Node> partitionBy, List<Node> orderBy, @Nullable WindowFrame frame) {
    this.partitionBy = partitionBy;
    this.orderBy = orderBy;
    this.frame = frame;
  }

  public WindowSpec partitionBy(String name, String... names) {
    return partitionBy(Column.named(name, names));
  }

  public WindowSpec partitionBy(String name, Seq<String> names) {
    return partitionBy(name, Seqs.list(names).toArray(new String[0]));
  }

  public WindowSpec partitionBy(Column... columns) {
    return new WindowSpec(Column.nodes(columns), orderBy, frame);
  }

  public WindowSpec partitionBy(Seq<Column> columns) {
    return partitionBy(Column.array(columns));
  }

  public WindowSpec orderBy(String name, String... names) {
    return orderBy(Column.named(name, names));
  }

  public WindowSpec orderBy(String name, Seq<String> names) {
    return orderBy(name, Seqs.list(names).toArray(new String[0]));
  }

  public WindowSpec orderBy(Column... columns) {
    return new WindowSpec(partitionBy, Column.nodes(columns), frame);
  }

  public WindowSpec orderBy(Seq<Column> columns) {
    return orderBy(Column.array(columns));
  }

  public WindowSpec rowsBetween(long start, long end) {
    return between(false, start, end);
  }

  public WindowSpec rangeBetween(long start, long end) {
    return between(true, start, end);
  }

  public Column withAggregate(Column function) {
    return new Column(new Node.Over(function.syntax(), partitionBy, orderBy, frame));
  }

  private WindowSpec between(boolean range, long start, long end) {
    return new WindowSpec(
        partitionBy,
        orderBy,
        new WindowFrame(
            range,
            start == Window.unboundedPreceding() ? null : Literal.of(start),
            end == Window.unboundedFollowing() ? null : Literal.of(end)));
  }
}
