package com.example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs a task that makes the file FOLDER/started and then waits for FOLDER/proceed. */
public final class Waits {
  private Waits() {}

  public static void main(String[] args) {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      System.out.println(context.parallelize(List.of(args[0]), 1).map(Waits::await).collect());
    }
  }

  static String await(String folder) throws IOException, InterruptedException {
    Files.writeString(Path.of(folder, "started"), "");
    while (!Files.exists(Path.of(folder, "proceed"))) {
      Thread.sleep(50);
    }
    return "done";
  }
}
