package com.example;

import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Stops its context, and then returns, throws, or exits with the given status. */
public final class Ends {
  private Ends() {}

  public static void main(String[] args) {
    new JavaSparkContext(new SparkConf()).stop();
    switch (args[0]) {
      case "return" -> {}
      case "throw" -> throw new IllegalStateException("thrown after stop");
      default -> System.exit(Integer.parseInt(args[0]));
    }
  }
}
