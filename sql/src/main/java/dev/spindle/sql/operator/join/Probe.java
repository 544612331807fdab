package dev.spindle.sql.operator.join;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.Rows;
import dev.spindle.sql.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins a stream with a table, in the stream's order, and then gives the table's rows that are
 * kept.
 */
final class Probe {
  private final JoinSpec spec;
  private final JoinTable table;
  private final RunningTask task;
  private final BitSet matchedInTable = new BitSet();

  /** For a table that is one of several: the stream's rows that have matched in any. */
  private final @Nullable BitSet matchedInStream;

  /** What is kept of the stream, which only the last of several tables can know. */
  private final JoinSpec.Keep keep;

  private int streamed;

  Probe(
      JoinSpec spec,
      JoinTable table,
      @Nullable BitSet matchedInStream,
      boolean lastTable,
      RunningTask task) {
    this.spec = spec;
    this.table = table;
    this.matchedInStream = matchedInStream;
    this.keep = lastTable ? spec.probe().keep() : JoinSpec.Keep.NONE;
    this.task = task;
  }

  Cursor<Batch> join(Cursor<Batch> stream) {
    return Cursor.concat(
        2, part -> part == 0 ? Streams.flatMap(stream, OneBatch::new) : keptOfTable());
  }

  private Cursor<Batch> keptOfTable() {
    if (spec.build().keep() == JoinSpec.Keep.NONE) {
      return Cursor.empty();
    }
    if (spec.build().keep() == JoinSpec.Keep.UNMATCHED) {
      matchedInTable.flip(0, table.size());
    }
    int[] rows = matchedInTable.stream().toArray();
    return Streams.map(
        Streams.cut(table.rows(), table.bytes(), rows, 0, rows.length),
        kept ->
            spec.givesPairs() ? spec.pairs(nulls(spec.probe().types(), kept.size()), kept) : kept);
  }

  private static Batch nulls(List<Type> types, int rows) {
    return Batch.lazy(
        types.size(), rows, column -> Vector.constant(types.get(column).layout(), null, rows));
  }

  /** Row numbers of the two sides, side by side. */
  private static final class Pairs {
    final int[] streamRows;
    final int[] tableRows;
    int size;

    Pairs(int capacity) {
      streamRows = new int[capacity];
      tableRows = new int[capacity];
    }

    void add(int streamRow, int tableRow) {
      streamRows[size] = streamRow;
      tableRows[size++] = tableRow;
    }
  }

  private final class OneBatch extends BatchCursor {
    private final Batch batch;
    private final boolean[] matched;

    /** For each row, the table's next row to try. */
    private final int[] candidates;

    private final int firstInStream = streamed;
    private int row;

    OneBatch(Batch batch) {
      this.batch = batch;
      this.candidates = table.firstRows(spec.probe().keysOf(batch), spec.nullSafe());
      this.matched = new boolean[batch.size()];
      if (matchedInStream != null) {
        streamed = Math.addExact(streamed, batch.size());
        matchedInStream.get(firstInStream, streamed).stream()
            .forEach(earlier -> matched[earlier] = true);
      }
    }

    @Override
    protected @Nullable Batch produce() {
      if (row == batch.size()) {
        return null;
      }
      task.checkNotAborted();
      int from = row;
      Pairs pairs = meetingResidual(nextCandidates());
      mark(pairs);
      if (!spec.givesPairs()) {
        return keptAlone(from);
      }
      return rowsOf(keep == JoinSpec.Keep.UNMATCHED ? withUnmatched(pairs, from) : pairs);
    }

    private Pairs nextCandidates() {
      Pairs pairs = new Pairs(Batch.ROWS);
      boolean oneIsEnough = !spec.givesPairs() && !spec.buildsLeft();
      boolean keysDecide = !spec.givesPairs() && spec.residual().isEmpty();
      for (; row < batch.size(); row++) {
        int candidate = candidates[row];
        while (candidate != JoinTable.END && !(oneIsEnough && matched[row])) {
          if (pairs.size == Batch.ROWS) {
            candidates[row] = candidate;
            return pairs;
          }
          if (keysDecide && spec.buildsLeft() && !firstToMatch(candidate)) {
            break;
          }
          pairs.add(row, candidate);
          candidate = keysDecide && oneIsEnough ? JoinTable.END : table.nextRow(candidate);
        }
      }
      return pairs;
    }

    /** A key's rows are marked once, however often the stream repeats it. */
    private boolean firstToMatch(int tableRow) {
      boolean first = !matchedInTable.get(tableRow);
      matchedInTable.set(tableRow);
      return first;
    }

    private Pairs meetingResidual(Pairs pairs) {
      if (spec.residual().isEmpty() || pairs.size == 0) {
        return pairs;
      }
      int[] kept = new int[pairs.size];
      int count =
          Rows.whereTrue(Logic.and(spec.residual()).evaluate(rowsOf(pairs)), pairs.size, kept);
      Pairs meeting = new Pairs(count);
      for (int index = 0; index < count; index++) {
        meeting.add(pairs.streamRows[kept[index]], pairs.tableRows[kept[index]]);
      }
      return meeting;
    }

    private void mark(Pairs pairs) {
      for (int index = 0;
          spec.probe().keep() != JoinSpec.Keep.NONE && index < pairs.size;
          index++) {
        matched[pairs.streamRows[index]] = true;
        if (matchedInStream != null) {
          matchedInStream.set(firstInStream + pairs.streamRows[index]);
        }
      }
      for (int index = 0;
          spec.build().keep() != JoinSpec.Keep.NONE && index < pairs.size;
          index++) {
        matchedInTable.set(pairs.tableRows[index]);
      }
    }

    /** Of the rows that are done since {@code from}. */
    private Batch keptAlone(int from) {
      int[] kept = new int[row - from + 1];
      int count = 0;
      for (int done = from; keep != JoinSpec.Keep.NONE && done < row; done++) {
        kept[count] = done;
        count += matched[done] == (keep == JoinSpec.Keep.MATCHED) ? 1 : 0;
      }
      return batch.select(kept, count);
    }

    private Pairs withUnmatched(Pairs pairs, int from) {
      Pairs all = new Pairs(pairs.size + row - from);
      int index = 0;
      for (int done = from; done <= row; done++) {
        for (; index < pairs.size && pairs.streamRows[index] == done; index++) {
          all.add(done, pairs.tableRows[index]);
        }
        if (done < row && !matched[done]) {
          all.add(done, table.size());
        }
      }
      return all;
    }

    private Batch rowsOf(Pairs pairs) {
      int size = pairs.size;
      boolean eachOnce =
          size == batch.size()
              && Arrays.equals(pairs.streamRows, 0, size, Rows.first(size), 0, size);
      return spec.pairs(
          eachOnce ? batch : batch.select(pairs.streamRows, size),
          table.rows().select(pairs.tableRows, size));
    }
  }
}
