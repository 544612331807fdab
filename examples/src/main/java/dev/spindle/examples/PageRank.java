package dev.spindle.examples;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * {@code PageRank LINKS ROUNDS OUT}: reads lines of two pages, the first linking to the second, and
 * writes each page, a tab and its rank. The rank of a page without links is not passed on.
 */
public final class PageRank {
  private static final double DAMPING = 0.85;

  private PageRank() {}

  public static void main(String[] args) {
    Usage.check(args, "PageRank", "LINKS", "ROUNDS", "OUT");
    int rounds = Integer.parseInt(args[1]);
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "PageRank"))) {
      JavaPairRDD<String, Iterable<String>> links =
          context
              .textFile(args[0])
              .filter(line -> !line.isBlank())
              .mapToPair(PageRank::parseLink)
              .distinct()
              .groupByKey()
              .cache();
      JavaPairRDD<String, Double> ranks = links.mapValues(targets -> 1.0);
      for (int round = 0; round < rounds; round++) {
        // Both sides have the same partitioner, so only the shares are shuffled.
        ranks =
            links
                .join(ranks)
                .flatMapToPair(page -> shares(page._1(), page._2()._1(), page._2()._2()))
                .reduceByKey(links.partitioner().get(), Double::sum)
                .mapValues(received -> 1 - DAMPING + DAMPING * received);
      }
      ranks
          .map(rank -> String.format(Locale.ROOT, "%s\t%.6f", rank._1(), rank._2()))
          .saveAsTextFile(args[2]);
    }
  }

  private static Tuple2<String, String> parseLink(String line) {
    String[] pages = line.strip().split("\\s+", -1);
    if (pages.length != 2) {
      throw new IllegalArgumentException("A link is two pages, but a line is: " + line);
    }
    return new Tuple2<>(pages[0], pages[1]);
  }

  private static Iterator<Tuple2<String, Double>> shares(
      String page, Iterable<String> links, double rank) {
    List<String> targets = new ArrayList<>();
    links.forEach(targets::add);
    List<Tuple2<String, Double>> shares = new ArrayList<>();
    shares.add(new Tuple2<>(page, 0.0)); // Keeps a page that nothing links to.
    targets.forEach(target -> shares.add(new Tuple2<>(target, rank / targets.size())));
    return shares.iterator();
  }
}
