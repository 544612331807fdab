package com.example;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Gives each page of the web UI something to show, and then runs a task that makes the file
 * FOLDER/started and waits for FOLDER/proceed.
 */
public final class ShowsEverything {
  /** Runs as a script wherever it is taken for markup. */
  public static final String MARKUP = "<img src=x onerror=\"document.title='owned'\">";

  private static final int PARTITIONS = 16;

  private ShowsEverything() {}

  public static void main(String[] args) {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      JavaPairRDD<String, Integer> clicks =
          context
              .parallelize(IntStream.range(0, 40_000).boxed().toList(), PARTITIONS)
              .mapToPair(ShowsEverything::click);
      JavaPairRDD<String, Integer> totals =
          clicks.reduceByKey(Integer::sum, 4).setName(MARKUP).cache();
      context.setJobDescription("Clicks by user");
      clicks.groupByKey(PARTITIONS).mapValues(ShowsEverything::score).join(totals).count();

      context.setJobDescription(MARKUP);
      JavaRDD<String> broken = context.parallelize(List.of(MARKUP), 1);
      try {
        broken.map(Integer::parseInt).count();
      } catch (Exception expected) {
        System.out.println("The second job failed, as it should.");
      }

      context.setJobDescription("Waiting");
      context.parallelize(List.of(args[0]), 1).map(Waits::await).collect();
    }
  }

  /** One user makes three clicks in four. */
  private static Tuple2<String, Integer> click(int number) {
    return new Tuple2<>(number % 4 == 0 ? "user-" + number % 5000 : "crawler", 1);
  }

  private static int score(Iterable<Integer> clicks) {
    int score = 0;
    for (int click : clicks) {
      score += click;
    }
    return score;
  }
}
