package dev.spindle.examples;

import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * {@code Sort IN OUT}: sorts lines by their first ten characters, as TeraSort does. The output's
 * files, in order, are the sorted whole.
 */
public final class Sort {
  private static final int KEY_LENGTH = 10;

  private Sort() {}

  public static void main(String[] args) {
    Usage.check(args, "Sort", "IN", "OUT");
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "Sort"))) {
      context
          .textFile(args[0])
          .mapToPair(Sort::keyAndRest)
          .sortByKey()
          .map(line -> line._1() + line._2())
          .saveAsTextFile(args[1]);
    }
  }

  private static Tuple2<String, String> keyAndRest(String line) {
    int cut = Math.min(KEY_LENGTH, line.length());
    return new Tuple2<>(line.substring(0, cut), line.substring(cut));
  }
}
