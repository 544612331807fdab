package org.apache.spark.sql;

import java.util.Arrays;
import java.util.List;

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
