package com.example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Stops its context, makes FOLDER/started, waits for FOLDER/proceed, and returns or exits with 0.
 */
public final class Lingers {
  private Lingers() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    new JavaSparkContext(new SparkConf()).stop();
    Files.writeString(Path.of(args[0], "started"), "");
    while (!Files.exists(Path.of(args[0], "proceed"))) {
      Thread.sleep(50);
    }
    if (args[1].equals("exit")) {
      System.exit(0);
    }
  }
}
