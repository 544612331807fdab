package dev.spindle.sql.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.operator.stream.Portions;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.Vector;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchSizeTest {
  private static final long FEW_BYTES = 16L * Batch.BYTES;

  /** As a join or an explode leaves it: 400 MB once it is copied. */
  private static Cursor<Batch> oneLongStringRepeated() {
    Vector text = Vector.constant(Layout.BYTES, new byte[100_000], 1);
    return Cursor.of(
        List.of(Batch.of(List.of(text), 1).select(new int[Batch.ROWS], Batch.ROWS)).iterator());
  }

  @Test
  void repeatedLongStringsAreCutBeforeTheyAreCopied() {
    assertSmallAndComplete(Streams.bounded(oneLongStringRepeated()));
  }

  @Test
  void repeatedLongStringsAreCutBeforeOthersAreMadeOfThem() {
    Expression upper =
        Functions.call("upper", List.of(new ColumnRef(0, Type.STRING)), ZoneOffset.UTC);
    Expression length = Functions.call("length", List.of(upper), ZoneOffset.UTC);
    assertSmallAndComplete(new Portions(List.of(length), oneLongStringRepeated()));
  }

  @Test
  void callThatMakesLongStringsGetsFewRowsAtATime() {
    List<Expression> calls =
        List.of(Functions.call("space", List.of(new ColumnRef(0, Type.INT)), ZoneOffset.UTC));
    Batch lengths =
        Batch.of(List.of(Vector.constant(Layout.LONG, 20_000L, Batch.ROWS)), Batch.ROWS);
    assertSmallAndComplete(
        Streams.map(
            new Portions(calls, Cursor.of(List.of(lengths).iterator())),
            batch -> Streams.project(batch, calls)));
  }

  @Test
  void batchOfThousandsOfColumnsHasFewRows() {
    BatchBuilder rows = new BatchBuilder(Collections.nCopies(3000, Type.LONG), 0);
    while (!rows.isFull()) {
      rows.addRow(new Object[3000]);
    }
    assertThat(rows.build().bytes()).isLessThan(FEW_BYTES);
  }

  private static void assertSmallAndComplete(Cursor<Batch> cursor) {
    List<Batch> batches = new ArrayList<>();
    cursor.asIterator().forEachRemaining(batches::add);
    assertThat(batches).allMatch(batch -> batch.bytes() <= FEW_BYTES);
    assertThat(batches.stream().mapToInt(Batch::size).sum()).isEqualTo(Batch.ROWS);
  }
}
