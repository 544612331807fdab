package com.example;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Saves four partitions, of which the last cannot be computed. */
public final class FailsInTask {
  private FailsInTask() {}

  public static void main(String[] args) {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      context
          .parallelize(List.of("1", "2", "3", "four"), 4)
          .map(FailsInTask::parse)
          .saveAsTextFile(args[0]);
    }
  }

  private static int parse(String text) {
    return Integer.parseInt(text);
  }
}
