package com.example;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Gives {@code map} a function that holds something that cannot be serialized. */
public final class CapturesConnection {
  private static final class Connection {}

  private static final class Lookup implements Serializable {
    final Connection database = new Connection();
  }

  private CapturesConnection() {}

  public static void main(String[] args) {
    Lookup lookup = new Lookup();
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      context
          .parallelize(List.of(1))
          .map(number -> number + lookup.database.hashCode())
          .saveAsTextFile(args[0]);
    }
  }
}
