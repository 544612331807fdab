package dev.spindle.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;
import scala.Tuple3;

/**
 * {@code OutOfCore CASE SCALE} runs one job on data far larger than its executors, checks the
 * answer, and prints the seconds and the executors' peak resident memory. At scale 1 the records
 * take 5 GB.
 */
public final class OutOfCore {
  private static final long RECORDS = 50_000_000;
  private static final int RECORD_CHARS = 100;
  private static final int KEY_CHARS = 10;
  private static final int MAPS = 40;

  /** Few, so that each reduce partition is several times an executor's heap. */
  private static final int REDUCERS = 4;

  private static final int VALUES_PER_KEY = 10;
  private static final int MEGABYTE_RECORDS = 3_000;
  private static final int WIDE = 2_000;

  private final JavaSparkContext context;
  private final double scale;
  private final long records;

  private OutOfCore(JavaSparkContext context, double scale) {
    this.context = context;
    this.scale = scale;
    this.records = Math.round(RECORDS * scale / 1_000) * 1_000;
  }

  public static void main(String[] args) {
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setAppName("out-of-core " + args[0]))) {
      OutOfCore benchmark = new OutOfCore(context, Double.parseDouble(args[1]));
      benchmark.peakMebibytes(); // Waits for the executors.
      long start = System.nanoTime();
      benchmark.run(args[0]);
      double seconds = (System.nanoTime() - start) / 1e9;
      System.out.printf(Locale.ROOT, "%.1f %d%n", seconds, benchmark.peakMebibytes());
    }
  }

  private void run(String name) {
    switch (name) {
      case "sort" -> sort();
      case "group" -> group();
      case "join" -> join();
      case "distinct" -> distinct();
      case "hot-key" -> hotKey();
      case "big-partition" -> bigPartition();
      case "wide" -> wide();
      default -> throw new IllegalArgumentException("No such case: " + name);
    }
  }

  private void sort() {
    List<Tuple3<String, String, Long>> runs =
        numbers(records)
            .mapToPair(
                n ->
                    new Tuple2<>(
                        Generated.text(~n, KEY_CHARS), Generated.text(n, RECORD_CHARS - KEY_CHARS)))
            .sortByKey(true, REDUCERS)
            .keys()
            .mapPartitions(keys -> List.of(checkAscending(keys)).iterator())
            .collect();
    checkAscending(runs.stream().flatMap(run -> Stream.of(run._1(), run._2())).iterator());
    expect(records, runs.stream().mapToLong(Tuple3::_3).sum());
  }

  private void group() {
    long wholeGroups =
        keyedRecords()
            .groupByKey(REDUCERS)
            .filter(group -> count(group._2()) == VALUES_PER_KEY)
            .count();
    expect(records / VALUES_PER_KEY, wholeGroups);
  }

  private void join() {
    JavaPairRDD<Long, Long> oneForEachKey =
        numbers(records / VALUES_PER_KEY).mapToPair(n -> new Tuple2<>(n, -n));
    expect(
        records,
        keyedRecords()
            .join(oneForEachKey, REDUCERS)
            .filter(row -> row._1() == -row._2()._2())
            .count());
  }

  private void distinct() {
    long half = records / 2;
    expect(
        half,
        numbers(records)
            .map(n -> Generated.text(n % half, RECORD_CHARS))
            .distinct(REDUCERS)
            .count());
  }

  private void hotKey() {
    JavaPairRDD<String, Long> values = numbers(records).mapToPair(n -> new Tuple2<>("hot", n));
    expect(
        2 * records,
        values.groupByKey(REDUCERS).map(group -> count(group._2()) + count(group._2())).first());
    JavaPairRDD<String, Long> other = context.parallelizePairs(List.of(new Tuple2<>("hot", 1L)));
    expect(
        records * (records + 1) / 2,
        values.join(other, REDUCERS).values().map(row -> row._1() + row._2()).reduce(Long::sum));
  }

  private void bigPartition() {
    long count = Math.round(MEGABYTE_RECORDS * scale);
    JavaRDD<String> cached =
        Generated.numbers(context, count, 1)
            .map(n -> Generated.text(n, 1_000_000))
            .persist(StorageLevel.DISK_ONLY());
    long hashes = cached.map(text -> (long) text.hashCode()).reduce(Long::sum);
    expect(hashes, cached.repartition(1).map(text -> (long) text.hashCode()).reduce(Long::sum));
  }

  private void wide() {
    long count = records / 5;
    expect(
        count,
        Generated.numbers(context, count, WIDE)
            .mapToPair(n -> new Tuple2<>(n, n))
            .groupByKey(WIDE)
            .count());
  }

  private JavaRDD<Long> numbers(long count) {
    return Generated.numbers(context, count, MAPS);
  }

  private JavaPairRDD<Long, String> keyedRecords() {
    long keys = records / VALUES_PER_KEY;
    return numbers(records)
        .mapToPair(n -> new Tuple2<>(n % keys, Generated.text(n, RECORD_CHARS - Long.BYTES)));
  }

  private long peakMebibytes() {
    return numbers(MAPS).map(n -> residentHighWaterMark()).reduce(Math::max) >> 10;
  }

  /** In KiB, as Linux reports it. */
  private static long residentHighWaterMark() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  /** Returns the first key, the last and their number. */
  private static Tuple3<String, String, Long> checkAscending(Iterator<String> keys) {
    String first = keys.next();
    String last = first;
    long count = 1;
    for (; keys.hasNext(); count++) {
      String key = keys.next();
      if (key.compareTo(last) < 0) {
        throw new IllegalStateException(key + " comes after " + last);
      }
      last = key;
    }
    return new Tuple3<>(first, last, count);
  }

  private static long count(Iterable<?> values) {
    long count = 0;
    for (Iterator<?> each = values.iterator(); each.hasNext(); each.next()) {
      count++;
    }
    return count;
  }

  private static void expect(long expected, long actual) {
    if (expected != actual) {
      throw new IllegalStateException("Expected " + expected + " but got " + actual);
    }
  }
}
