package com.example;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs a job of two tasks, of which the second logs a line and waits for the file in argument 1.
 */
public final class Dawdles {
  private static final Logger LOG = LogManager.getLogger(Dawdles.class);

  private Dawdles() {}

  public static void main(String[] args) {
    String proceed = args[0];
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      context.parallelize(List.of(0, 1), 2).foreach(number -> await(number, Path.of(proceed)));
    }
  }

  private static void await(int number, Path proceed) throws InterruptedException {
    if (number == 1) {
      LOG.warn("Waiting \"here\"");
      while (!Files.exists(proceed)) {
        Thread.sleep(50);
      }
    }
  }
}
