package dev.spindle.sql.operator.stream;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts batches so that some expressions make little of each. It goes by the number of calls, the
 * strings that they make others of, and the strings that they made of the portion before.
 */
public final class Portions extends BatchCursor {
  private static final int TRIAL_ROWS = 128;

  private final Cursor<Batch> input;
  private final int[] textColumns;
  private final int mostRows;
  private final boolean makesText;
  private Batch batch = Batch.of(List.of(), 0);
  private double readPerRow;
  private int next;
  private @Nullable Batch previous;

  public Portions(List<Expression> expressions, Cursor<Batch> input) {
    List<Expression> makers = expressions.stream().filter(Portions::makesText).toList();
    BitSet texts = new BitSet();
    makers.forEach(maker -> addTexts(maker, texts));
    this.input = input;
    this.textColumns = texts.stream().toArray();
    this.mostRows =
        Batch.rowsFor((int) expressions.stream().filter(Call.class::isInstance).count());
    this.makesText = !makers.isEmpty();
  }

  @Override
  protected @Nullable Batch produce() throws Exception {
    double rows =
        !makesText
            ? mostRows
            : previous == null
                ? TRIAL_ROWS
                : (double) Streams.MOST_BYTES
                    * previous.size()
                    / Math.max(1, previous.derivedTextBytes());
    while (next == batch.size()) {
      Batch more = read(input);
      if (more == null) {
        return null;
      }
      batch = more;
      next = 0;
      readPerRow = (double) batch.project(textColumns).bytes() / batch.size();
    }
    int from = next;
    rows = Math.min(Math.min(rows, mostRows), Streams.MOST_BYTES / readPerRow);
    // Batches of the usual size vary, and a few rows more are not worth a batch of their own.
    next = batch.size() - from <= 2 * rows ? batch.size() : from + (int) Math.max(1, rows);
    previous = next - from == batch.size() ? batch : batch.slice(from, next);
    return previous;
  }

  private static boolean makesText(Expression expression) {
    return expression instanceof Call call
        && (call.type().layout() == Layout.BYTES
            || call.arguments().stream().anyMatch(Portions::makesText));
  }

  private static void addTexts(Expression expression, BitSet texts) {
    if (expression instanceof Call call) {
      call.arguments().forEach(argument -> addTexts(argument, texts));
    } else if (expression.type().layout() == Layout.BYTES) {
      texts.or(expression.columns());
    }
  }
}
