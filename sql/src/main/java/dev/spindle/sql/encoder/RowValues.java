package dev.spindle.sql.encoder;

import dev.spindle.api.context.SparkErrors;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import scala.runtime.BoxesRunTime;
import scala.runtime.Statics;
import scala.util.hashing.MurmurHash3;

/** When rows are equal, and how they read. */
public final class RowValues {
  private RowValues() {}

  /** Numbers of different classes may be equal, NaN equals itself, and bytes count by content. */
  public static boolean equal(Row first, Row second) {
    if (first.length() != second.length()) {
      return false;
    }
    for (int index = 0; index < first.length(); index++) {
      Object left = first.get(index);
      Object right = second.get(index);
      if (!((left instanceof BigDecimal number && right instanceof BigDecimal other)
          ? number.compareTo(other) == 0
          : (Objects.deepEquals(left, right) || BoxesRunTime.equals(left, right)))) {
        return false;
      }
    }
    return true;
  }

  public static int hash(Row row) {
    int hash = MurmurHash3.seqSeed();
    for (int index = 0; index < row.length(); index++) {
      Object value = row.get(index);
      hash =
          Statics.mix(
              hash,
              value instanceof byte[] bytes
                  ? Arrays.hashCode(bytes)
                  : Statics.anyHash(
                      value instanceof BigDecimal number ? number.stripTrailingZeros() : value));
    }
    return Statics.finalizeHash(hash, row.length());
  }

  public static String text(Row row, String start, String separator, String end) {
    return IntStream.range(0, row.length())
        .mapToObj(index -> String.valueOf(row.get(index)))
        .collect(Collectors.joining(separator, start, end));
  }

  public static Object present(Row row, int index) {
    Object value = row.get(index);
    if (value == null) {
      throw SparkErrors.fail(
          "The value at index " + index + " of a row is null. Ask isNullAt first, or use getAs.");
    }
    return value;
  }
}
