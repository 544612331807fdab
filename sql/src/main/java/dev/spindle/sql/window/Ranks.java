package dev.spindle.sql.window;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** The functions that depend only on where a row lies in its partition. */
public final class Ranks {
  private Ranks() {}

  private interface Rank extends Serializable {
    long of(Positions rows, int index);
  }

  private interface Share extends Serializable {
    double of(Positions rows, int index);
  }

  public static WindowCall rowNumber() {
    return counting("row_number", (rows, index) -> rowsBefore(rows, index) + 1);
  }

  static WindowCall rank() {
    return counting(
        "rank", (rows, index) -> rows.peerStart[index] - rows.partitionStart[index] + 1);
  }

  static WindowCall denseRank() {
    return new WindowCall(
        "dense_rank",
        arguments -> {
          long[] rank = {0};
          return count(
              (rows, index) -> {
                if (rows.peerStart[index] == rows.first + index) {
                  rank[0] = rowsBefore(rows, index) == 0 ? 1 : rank[0] + 1;
                }
                return rank[0];
              });
        },
        List.of(),
        Type.INT,
        false);
  }

  /** The first tiles take one row more each, until the rest share evenly. */
  static WindowCall ntile(long tiles) {
    return counting(
        "ntile " + tiles,
        (rows, index) -> {
          long smallTile = size(rows, index) / tiles;
          long largeTiles = size(rows, index) % tiles;
          long before = rowsBefore(rows, index);
          return 1
              + (before < largeTiles * (smallTile + 1)
                  ? before / (smallTile + 1)
                  : (before - largeTiles) / smallTile);
        });
  }

  static WindowCall percentRank() {
    return sharing(
        "percent_rank",
        (rows, index) ->
            (rows.peerStart[index] - rows.partitionStart[index])
                / (double) Math.max(1, size(rows, index) - 1));
  }

  static WindowCall cumeDist() {
    return sharing(
        "cume_dist",
        (rows, index) ->
            (rows.peerEnd[index] - rows.partitionStart[index]) / (double) size(rows, index));
  }

  private static long rowsBefore(Positions rows, int index) {
    return rows.first + index - rows.partitionStart[index];
  }

  private static long size(Positions rows, int index) {
    return rows.partitionEnd[index] - rows.partitionStart[index];
  }

  private static WindowCall counting(String name, Rank rank) {
    return new WindowCall(name, arguments -> count(rank), List.of(), Type.INT, false);
  }

  private static WindowFunction.Evaluator count(Rank rank) {
    return rows -> {
      long[] values = new long[rows.size()];
      for (int index = 0; index < values.length; index++) {
        values[index] = Math.toIntExact(rank.of(rows, index));
      }
      return new LongVector(values, null);
    };
  }

  private static WindowCall sharing(String name, Share share) {
    return new WindowCall(
        name,
        arguments ->
            rows -> {
              double[] values = new double[rows.size()];
              Arrays.setAll(values, index -> share.of(rows, index));
              return new DoubleVector(values, null);
            },
        List.of(),
        Type.DOUBLE,
        false);
  }
}
