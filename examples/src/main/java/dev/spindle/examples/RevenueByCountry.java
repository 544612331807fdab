package dev.spindle.examples;

import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * {@code RevenueByCountry CUSTOMERS ORDERS OUT}: joins lines of {@code customer,country} with lines
 * of {@code customer,cents}, and writes each country, a tab and its cents, the largest first. The
 * orders of unknown customers count under {@code unknown}.
 */
public final class RevenueByCountry {
  private RevenueByCountry() {}

  public static void main(String[] args) {
    Usage.check(args, "RevenueByCountry", "CUSTOMERS", "ORDERS", "OUT");
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "RevenueByCountry"))) {
      JavaPairRDD<String, String> countries = readPairs(context, args[0]);
      JavaPairRDD<String, Long> orders = readPairs(context, args[1]).mapValues(Long::valueOf);
      orders
          .leftOuterJoin(countries)
          .values()
          .mapToPair(order -> new Tuple2<>(order._2().orElse("unknown"), order._1()))
          .reduceByKey(Long::sum)
          .mapToPair(Tuple2::swap)
          .sortByKey(false, 1)
          .map(revenue -> revenue._2() + "\t" + revenue._1())
          .saveAsTextFile(args[2]);
    }
  }

  private static JavaPairRDD<String, String> readPairs(JavaSparkContext context, String path) {
    return context
        .textFile(path)
        .filter(line -> !line.isBlank())
        .mapToPair(
            line -> {
              String[] fields = line.split(",", -1);
              if (fields.length != 2) {
                throw new IllegalArgumentException(
                    "A line of " + path + " does not have two fields: " + line);
              }
              return new Tuple2<>(fields[0].strip(), fields[1].strip());
            });
  }
}
