package com.example;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Prints its arguments, then the property {@code note} as it and two contexts' tasks see it. */
public final class Echo {
  private Echo() {}

  public static void main(String[] args) {
    System.out.println(List.of(args));
    System.out.println(System.getProperty("note"));
    for (int i = 0; i < 2; i++) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        System.out.println(
            context.parallelize(List.of("note"), 1).map(System::getProperty).first());
      }
    }
  }
}
