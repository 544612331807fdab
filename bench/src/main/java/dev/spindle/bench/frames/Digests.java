package dev.spindle.bench.frames;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.crc32;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sum;

import java.util.Arrays;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Short answers that differ if any value does. */
final class Digests {
  private Digests() {}

  /** Whatever the order of the rows. */
  static String of(Dataset<Row> rows) {
    Column[] texts =
        Arrays.stream(rows.columns())
            .map(name -> coalesce(col(name).cast("string"), lit("null")))
            .toArray(Column[]::new);
    return rows.agg(count(lit(1)), sum(crc32(concat_ws("|", texts).cast("binary"))))
        .first()
        .mkString(" ");
  }
}
