package dev.spindle.sql.operator.stream;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.NestedVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repeats each row of a batch beside each element of its array. */
public final class Unnester extends BatchCursor {
  private final Batch input;
  private final NestedVector arrays;
  private final List<Type> added;
  private final boolean outer;
  private int row;
  private int element;

  /**
   * An element is the one added column, or a struct of them. With {@code outer}, no elements give
   * one row of nulls.
   */
  public Unnester(Batch input, Expression array, List<Type> added, boolean outer) {
    this.input = input;
    this.arrays = (NestedVector) array.evaluate(input);
    this.added = added;
    this.outer = outer;
  }

  @Override
  protected @Nullable Batch produce() {
    if (row == input.size()) {
      return null;
    }
    BatchBuilder elements = new BatchBuilder(added, Batch.ROWS);
    int[] sources = new int[Batch.ROWS];
    while (row < input.size() && elements.size() < sources.length) {
      int length = arrays.isNull(row) ? 0 : arrays.parts(row).length;
      if (element < length || (outer && element == 0)) {
        sources[elements.size()] = row;
        add(element < length ? arrays.parts(row)[element] : null, elements);
        element++;
      } else {
        row++;
        element = 0;
      }
    }
    return input.select(sources, elements.size()).beside(elements.build());
  }

  private void add(@Nullable Object value, BatchBuilder elements) {
    for (int column = 0; column < added.size(); column++) {
      elements
          .column(column)
          .add(added.size() == 1 || value == null ? value : ((Object[]) value)[column]);
    }
    elements.endRow();
  }
}
