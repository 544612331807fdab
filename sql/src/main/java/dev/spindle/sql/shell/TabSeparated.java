package dev.spindle.sql.shell;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.session.Session;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BytesVector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a result as a line for each row, holding only a few of its partitions at a time. */
final class TabSeparated {
  /** While a fetch brings less than this, the next one takes twice as many partitions. */
  private static final long SMALL_FETCH_BYTES = 8 << 20;

  private static final int MAX_PARTITIONS_FETCHED = 8;

  private final Session session;
  private final OutputStream out;

  TabSeparated(Session session, OutputStream out) {
    this.session = session;
    this.out = out;
  }

  void write(Relation rows) {
    List<Expression> texts =
        rows.columns().stream().map(column -> Casts.show(column, session.zone())).toList();
    session
        .engine()
        .run(Plans.project(rows.plan(), texts), batches -> copy(batches.map(TabSeparated::lines)));
  }

  /** Returns the number of bytes. */
  private long copy(RDD<byte[]> lines) {
    long total = 0;
    int count = 1;
    for (int next = 0; next < lines.partitionCount(); ) {
      int[] partitions =
          IntStream.range(next, Math.min(next + count, lines.partitionCount())).toArray();
      long bytes = 0;
      for (byte[] some : session.driver().collect(lines, partitions)) {
        bytes += some.length;
        print(some);
      }
      next += partitions.length;
      count = bytes < SMALL_FETCH_BYTES ? Math.min(2 * count, MAX_PARTITIONS_FETCHED) : 1;
      total += bytes;
    }
    return total;
  }

  private void print(byte[] bytes) {
    try {
      out.write(bytes);
    } catch (IOException e) {
      throw new SpindleException("Cannot write the result: " + e.getMessage() + ".");
    }
  }

  private static byte[] lines(Batch batch) {
    StringBuilder text = new StringBuilder();
    List<BytesVector> columns = batch.columns().stream().map(BytesVector.class::cast).toList();
    for (int row = 0; row < batch.size(); row++) {
      for (int column = 0; column < columns.size(); column++) {
        text.append(column == 0 ? "" : "\t").append(escaped(columns.get(column).text(row)));
      }
      text.append('\n');
    }
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static String escaped(String cell) {
    return cell.replace("\\", "\\\\")
        .replace("\t", "\\t")
        .replace("\n", "\\n")
        .replace("\r", "\\r");
  }
}
