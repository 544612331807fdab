package com.example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Sorts 1 GB in two partitions. Prints for each its rows, and its process's peak sizes in KiB. */
public final class SortsMoreThanFits {
  private static final int ROWS_PER_MAP = 1_000_000;
  private static final int VALUE_BYTES = 240;

  private SortsMoreThanFits() {}

  public static void main(String[] args) {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      context
          .parallelize(List.of(1, 2, 3, 4), 4)
          .flatMapToPair(
              seed ->
                  new SplittableRandom(seed)
                      .longs(ROWS_PER_MAP)
                      .mapToObj(key -> new Tuple2<>(key, new byte[VALUE_BYTES]))
                      .iterator())
          .sortByKey(true, 2)
          .mapPartitions(SortsMoreThanFits::describe)
          .collect()
          .forEach(System.out::println);
    }
  }

  private static Iterator<String> describe(Iterator<Tuple2<Long, byte[]>> rows) throws IOException {
    long count = 0;
    for (long last = Long.MIN_VALUE; rows.hasNext(); count++) {
      long key = rows.next()._1();
      if (key < last) {
        throw new IllegalStateException("Out of order at row " + count);
      }
      last = key;
    }
    return List.of(count + " " + status("VmHWM") + " " + status("VmPeak")).iterator();
  }

  private static String status(String field) throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith(field))
        .findFirst()
        .orElseThrow()
        .replaceAll("\\D", "");
  }
}
