package dev.spindle.api;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Gives a test class one local context with two threads. */
abstract class LocalContext {
  static JavaSparkContext sc;

  @BeforeAll
  static void openContext() {
    sc = Fixtures.open("local[2]");
  }

  @AfterAll
  static void closeContext() {
    sc.close();
  }

  static JavaRDD<Integer> numbers(int count, int partitions) {
    return sc.parallelize(Fixtures.upTo(count), partitions);
  }
}
