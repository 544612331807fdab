package dev.spindle.examples;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * {@code KMeans POINTS K ROUNDS OUT}: reads a point from each line, as numbers between spaces, and
 * writes K centres. The first K points are the start.
 */
public final class KMeans {
  private KMeans() {}

  /** Some points, added up. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sum(double[] coordinates, long count) implements Serializable {
    Sum plus(Sum other) {
      double[] total = new double[coordinates.length];
      Arrays.setAll(total, axis -> coordinates[axis] + other.coordinates[axis]);
      return new Sum(total, count + other.count);
    }

    double[] mean() {
      return Arrays.stream(coordinates).map(total -> total / count).toArray();
    }
  }

  public static void main(String[] args) {
    Usage.check(args, "KMeans", "POINTS", "K", "ROUNDS", "OUT");
    int centreCount = Integer.parseInt(args[1]);
    int rounds = Integer.parseInt(args[2]);
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "KMeans"))) {
      JavaRDD<double[]> points =
          context.textFile(args[0]).filter(line -> !line.isBlank()).map(KMeans::parsePoint).cache();
      List<double[]> centres = new ArrayList<>(points.take(centreCount));
      for (int round = 0; round < rounds; round++) {
        Broadcast<List<double[]>> current = context.broadcast(List.copyOf(centres));
        points
            .mapToPair(point -> new Tuple2<>(nearest(current.value(), point), new Sum(point, 1)))
            .reduceByKey(Sum::plus)
            .collectAsMap()
            .forEach((centre, sum) -> centres.set(centre, sum.mean()));
      }
      context.parallelize(centres, 1).map(KMeans::format).saveAsTextFile(args[3]);
    }
  }

  private static double[] parsePoint(String line) {
    return Arrays.stream(line.strip().split("\\s+", -1)).mapToDouble(Double::parseDouble).toArray();
  }

  private static String format(double[] point) {
    return Arrays.stream(point)
        .mapToObj(value -> String.format(Locale.ROOT, "%.6f", value))
        .collect(Collectors.joining(" "));
  }

  private static int nearest(List<double[]> centres, double[] point) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int index = 0; index < centres.size(); index++) {
      double[] centre = centres.get(index);
      if (centre.length != point.length) {
        throw new IllegalArgumentException(
            "The points have both " + centre.length + " and " + point.length + " coordinates.");
      }
      double distance = 0;
      for (int axis = 0; axis < point.length; axis++) {
        distance += (point[axis] - centre[axis]) * (point[axis] - centre[axis]);
      }
      if (distance < least) {
        least = distance;
        nearest = index;
      }
    }
    return nearest;
  }
}
