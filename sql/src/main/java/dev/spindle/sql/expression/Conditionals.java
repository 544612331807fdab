package dev.spindle.sql.expression;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Rows;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.List;
import java.util.stream.IntStream;

/** Choices between values of one type. Each value is evaluated only on the rows that choose it. */
public final class Conditionals {
  private Conditionals() {}

  /**
   * The arguments are conditions and their values in turn, and last the value for the other rows.
   */
  public static Expression caseWhen(List<Expression> branches) {
    Type type = branches.get(branches.size() - 1).type();
    boolean nullable =
        IntStream.range(0, branches.size())
            .anyMatch(
                index ->
                    (index % 2 == 1 || index == branches.size() - 1)
                        && branches.get(index).nullable());
    return new Call(
        "case",
        branches,
        type,
        nullable,
        (arguments, batch) -> {
          Choice choice = new Choice(type, batch);
          for (int index = 0; index + 1 < arguments.size() && choice.isOpen(); index += 2) {
            Batch open = choice.openRows();
            int[] chosen = new int[open.size()];
            int count = Rows.whereTrue(arguments.get(index).evaluate(open), open.size(), chosen);
            if (count > 0) {
              choice.settle(
                  chosen, count, arguments.get(index + 1).evaluate(open.select(chosen, count)));
            }
          }
          return choice.finish(arguments.get(arguments.size() - 1));
        });
  }

  public static Expression coalesce(List<Expression> candidates) {
    Type type = candidates.get(0).type();
    return new Call(
        "coalesce",
        candidates,
        type,
        candidates.stream().allMatch(Expression::nullable),
        (arguments, batch) -> {
          Choice choice = new Choice(type, batch);
          for (int index = 0; index + 1 < arguments.size() && choice.isOpen(); index++) {
            Batch open = choice.openRows();
            Vector values = arguments.get(index).evaluate(open);
            if (index == 0 && values.nulls() == null) {
              return values;
            }
            int[] chosen = new int[open.size()];
            int count = 0;
            for (int row = 0; row < open.size(); row++) {
              chosen[count] = row;
              count += values.isNull(row) ? 0 : 1;
            }
            choice.settle(chosen, count, values.gather(chosen, count));
          }
          return choice.finish(arguments.get(arguments.size() - 1));
        });
  }

  /** Gathers the values as they are settled, and at last puts them in the order of the rows. */
  private static final class Choice {
    private final Batch batch;
    private final VectorBuilder settled;
    private final int[] positions;
    private int[] open;
    private int openCount;

    Choice(Type type, Batch batch) {
      this.batch = batch;
      this.settled = VectorBuilder.of(type.layout(), batch.size());
      this.positions = new int[batch.size()];
      this.open = Rows.first(batch.size());
      this.openCount = batch.size();
    }

    boolean isOpen() {
      return openCount > 0;
    }

    Batch openRows() {
      return openCount == batch.size() ? batch : batch.select(open, openCount);
    }

    /** {@code chosen} counts among the open rows, in rising order. */
    void settle(int[] chosen, int count, Vector values) {
      int[] stillOpen = new int[openCount - count];
      int taken = 0;
      for (int i = 0; i < openCount; i++) {
        if (taken < count && chosen[taken] == i) {
          positions[open[i]] = settled.size() + taken++;
        } else {
          stillOpen[i - taken] = open[i];
        }
      }
      settled.addAll(values, count);
      open = stillOpen;
      openCount = stillOpen.length;
    }

    Vector finish(Expression otherwise) {
      if (isOpen()) {
        settle(Rows.first(openCount), openCount, otherwise.evaluate(openRows()));
      }
      return settled.build().gather(positions, batch.size());
    }
  }
}
