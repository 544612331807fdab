package dev.spindle.bench.rdd;

import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.apache.spark.api.java.JavaRDD;

/** Short answers that differ if any record does. */
final class Answers {
  private Answers() {}

  /** Whatever the order. */
  static Object digest(JavaRDD<?> records) {
    return records
        .map(record -> (record.hashCode() * 0x9E3779B97F4A7C15L) >>> 20)
        .fold(0L, Long::sum);
  }

  /** Depends on the order, but not on where partitions end. */
  static Object orderedDigest(JavaRDD<?> records) {
    long digest = 0;
    for (long[] part :
        records.mapPartitions(own -> List.of(polynomial(own)).iterator()).collect()) {
      digest = digest * part[1] + part[0];
    }
    return digest;
  }

  /** The records' hashes as the digits of a number, and the power of its base that they span. */
  private static long[] polynomial(Iterator<?> records) {
    long value = 0;
    long span = 1;
    while (records.hasNext()) {
      value = 31 * value + records.next().hashCode();
      span *= 31;
    }
    return new long[] {value, span};
  }

  static String rounded(double value) {
    return String.format(Locale.ROOT, "%.6g", value);
  }
}
