package org.apache.spark.sql;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Statistics of numeric columns. Each method runs a query. */
public class DataFrameStatFunctions {
  private final Dataset<Row> input;

  DataFrameStatFunctions(Dataset<Row> input) {
    this.input = input;
  }

  /** Passes over nulls and NaN, and gives no values if there are no others. */
  public double[] approxQuantile(String name, double[] probabilities, double relativeError) {
    if (!(relativeError >= 0)) {
      throw new IllegalArgumentException("The relative error cannot be " + relativeError + ".");
    }
    int accuracy = (int) Math.min(Integer.MAX_VALUE, Math.ceil(1 / relativeError));
    List<Double> values =
        input
            .agg(
                Column.call(
                    "percentile_approx",
                    Column.call("nanvl", number(name), Column.of(null).cast("double")),
                    probabilities,
                    accuracy))
            .first()
            .getList(0);
    return values == null
        ? new double[0]
        : values.stream().mapToDouble(Double::doubleValue).toArray();
  }

  public double[][] approxQuantile(String[] names, double[] probabilities, double relativeError) {
    return Arrays.stream(names)
        .map(name -> approxQuantile(name, probabilities, relativeError))
        .toArray(double[][]::new);
  }

  /** As in Spark, null counts as 0. */
  public double cov(String first, String second) {
    return measure("covar_samp", first, second, 0);
  }

  /** As in Spark, null counts as 0. */
  public double corr(String first, String second) {
    return measure("corr", first, second, Double.NaN);
  }

  /**
   * Counts the rows for each pair of values: a row for each of the first, a column for each of the
   * second.
   */
  public Dataset<Row> crosstab(String first, String second) {
    return input
        .groupBy(label(first).as(first + "_" + second))
        .pivot(Column.call("replace", label(second), "`", ""))
        .count()
        .na()
        .fill(0L);
  }

  /** Keeps each row with the chance given for its value, and none with another value. */
  public <T> Dataset<Row> sampleBy(String name, Map<T, Double> fractions, long seed) {
    Column fraction = Column.of(0.0);
    for (Map.Entry<T, Double> stratum : fractions.entrySet()) {
      if (!(stratum.getValue() >= 0 && stratum.getValue() <= 1)) {
        throw new IllegalArgumentException(
            "A fraction must be from 0 to 1, unlike " + stratum + ".");
      }
      fraction =
          Column.call(
              "when", input.col(name).eqNullSafe(stratum.getKey()), stratum.getValue(), fraction);
    }
    return input.filter(Column.call("rand", seed).lt(fraction));
  }

  private Column label(String name) {
    return Column.call("coalesce", input.col(name).cast("string"), "null");
  }

  private double measure(String function, String first, String second, double ofTooFew) {
    Column measure =
        Column.call(
            function,
            Column.call("coalesce", number(first), 0.0),
            Column.call("coalesce", number(second), 0.0));
    return input.agg(Column.call("coalesce", measure, ofTooFew)).first().getDouble(0);
  }

  private Column number(String name) {
    return input.col(name).cast("double");
  }
}
