package dev.spindle.examples;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.rank;
import static org.apache.spark.sql.functions.sum;

import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;

/**
 * {@code TopProducts PRODUCTS SALES OUT}: joins two CSV files with headers, {@code
 * product,category,price} and {@code product,quantity}, and writes the three products of each
 * category that earned most, as Parquet in a folder for each category.
 */
public final class TopProducts {
  private static final int TOP = 3;

  private TopProducts() {}

  public static void main(String[] args) throws IOException {
    Usage.check(args, "TopProducts", "PRODUCTS", "SALES", "OUT");
    try (SparkSession spark = SparkSession.builder().appName("TopProducts").getOrCreate()) {
      Dataset<Row> products =
          readCsv(spark, args[0], "product string, category string, price decimal(9,2)");
      Dataset<Row> sales = readCsv(spark, args[1], "product string, quantity int");
      sales
          .na()
          .fill(1, new String[] {"quantity"})
          .join(products, "product")
          .groupBy("category", "product")
          .agg(sum(col("price").multiply(col("quantity"))).as("revenue"))
          .withColumn(
              "rank", rank().over(Window.partitionBy("category").orderBy(col("revenue").desc())))
          .filter(col("rank").leq(TOP))
          .write()
          .partitionBy("category")
          .parquet(args[2]);
    }
  }

  private static Dataset<Row> readCsv(SparkSession spark, String path, String schema) {
    return spark.read().option("header", true).schema(schema).csv(path);
  }
}
