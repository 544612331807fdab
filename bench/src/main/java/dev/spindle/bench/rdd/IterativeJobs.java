package dev.spindle.bench.rdd;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** The core jobs that go over cached data many times. */
@SuppressWarnings("StringSplitter") // They are written as users write them.
final class IterativeJobs {
  private IterativeJobs() {}

  static String pageRank(JavaRDD<String> lines, int partitions) {
    JavaPairRDD<Long, Iterable<Long>> links =
        lines
            .mapToPair(
                line -> {
                  String[] ends = line.split(" ");
                  return new Tuple2<>(Long.parseLong(ends[0]), Long.parseLong(ends[1]));
                })
            .groupByKey(partitions)
            .cache();
    JavaPairRDD<Long, Double> ranks = links.mapValues(targets -> 1.0);
    for (int round = 0; round < 10; round++) {
      ranks =
          links
              .join(ranks)
              .values()
              .flatMapToPair(page -> shares(page._1(), page._2()))
              .reduceByKey(Double::sum, partitions)
              .mapValues(sum -> 0.15 + 0.85 * sum);
    }
    return Answers.rounded(ranks.values().map(rank -> rank * rank).reduce(Double::sum));
  }

  static String kMeans(JavaRDD<String> lines, JavaSparkContext context) {
    JavaRDD<double[]> points =
        lines
            .map(line -> Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray())
            .cache();
    double[][] centres = points.take(8).toArray(double[][]::new);
    for (int round = 0; round < 20; round++) {
      Broadcast<double[][]> current = context.broadcast(centres);
      double[][] next = centres.clone();
      points
          .mapToPair(
              point -> new Tuple2<>(nearest(current.value(), point), new Tuple2<>(point, 1L)))
          .reduceByKey(
              (first, second) ->
                  new Tuple2<>(plus(first._1(), second._1()), first._2() + second._2()))
          .collectAsMap()
          .forEach(
              (centre, total) ->
                  next[centre] = Arrays.stream(total._1()).map(sum -> sum / total._2()).toArray());
      centres = next;
    }
    return Answers.rounded(Arrays.stream(centres).flatMapToDouble(Arrays::stream).sum());
  }

  private static Iterator<Tuple2<Long, Double>> shares(Iterable<Long> targets, double rank) {
    int degree = 0;
    for (Long unused : targets) {
      degree++;
    }
    List<Tuple2<Long, Double>> shares = new ArrayList<>(degree);
    for (Long target : targets) {
      shares.add(new Tuple2<>(target, rank / degree));
    }
    return shares.iterator();
  }

  private static int nearest(double[][] centres, double[] point) {
    int best = 0;
    double least = Double.MAX_VALUE;
    for (int centre = 0; centre < centres.length; centre++) {
      double distance = 0;
      for (int axis = 0; axis < point.length; axis++) {
        distance += (point[axis] - centres[centre][axis]) * (point[axis] - centres[centre][axis]);
      }
      if (distance < least) {
        least = distance;
        best = centre;
      }
    }
    return best;
  }

  private static double[] plus(double[] first, double[] second) {
    double[] sum = new double[first.length];
    Arrays.setAll(sum, axis -> first[axis] + second[axis]);
    return sum;
  }
}
