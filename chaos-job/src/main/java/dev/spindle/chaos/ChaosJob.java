package dev.spindle.chaos;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Reads lines of "KEY VALUE" from FOLDER/in. Saves each key's sum, in order, to FOLDER/sums, and
 * each line with its key's sum to FOLDER/joined. On the way it has a cache, a sort, a join, and a
 * shuffle that sends rows elsewhere each time that it runs.
 */
public final class ChaosJob {
  private static final int PARTITIONS = 4;
  private static final long POLL_MILLIS = 20;

  private ChaosJob() {}

  /** Takes FOLDER, and a local folder for the files through which the chaos command paces it. */
  public static void main(String[] args) throws IOException {
    String folder = args[0];
    String signals = args[1];
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      JavaPairRDD<Integer, Long> rows =
          step(0, signals, context.textFile(folder + "/in", PARTITIONS)).mapToPair(ChaosJob::parse);
      JavaPairRDD<Integer, Long> sums =
          step(1, signals, rows.reduceByKey(Long::sum, PARTITIONS)).cache();
      step(2, signals, sums.sortByKey(true, PARTITIONS))
          .map(sum -> sum._1() + " " + sum._2())
          .saveAsTextFile(folder + "/sums");

      JavaRDD<Tuple2<Integer, Long>> scattered =
          rows.mapToPair(row -> new Tuple2<>(ThreadLocalRandom.current().nextInt(), row))
              .partitionBy(new HashPartitioner(PARTITIONS))
              .values();
      step(4, signals, JavaPairRDD.fromJavaRDD(step(3, signals, scattered)).join(sums, PARTITIONS))
          .map(row -> row._1() + " " + row._2()._1() + " " + row._2()._2())
          .saveAsTextFile(folder + "/joined");
      Files.writeString(Path.of(signals, "finished"), "");
    }
  }

  private static Tuple2<Integer, Long> parse(String line) {
    int space = line.indexOf(' ');
    return new Tuple2<>(
        Integer.valueOf(line.substring(0, space)), Long.valueOf(line.substring(space + 1)));
  }

  private static <K, V> JavaPairRDD<K, V> step(int step, String signals, JavaPairRDD<K, V> pairs) {
    return JavaPairRDD.fromJavaRDD(step(step, signals, pairs.map(pair -> pair)));
  }

  private static <T> JavaRDD<T> step(int step, String signals, JavaRDD<T> rdd) {
    return rdd.mapPartitionsWithIndex(
        (partition, records) -> new Paced<>(records, Path.of(signals), step + "-" + partition),
        true);
  }

  /** After its first record it notes its process, and waits while there is a file hold-NAME. */
  private static final class Paced<T> implements Iterator<T> {
    private final Iterator<T> records;
    private final Path signals;
    private final String name;
    private int calls;

    Paced(Iterator<T> records, Path signals, String name) {
      this.records = records;
      this.signals = signals;
      this.name = name;
    }

    @Override
    public boolean hasNext() {
      return records.hasNext();
    }

    @Override
    public T next() {
      if (++calls == 2) {
        pause();
      }
      return records.next();
    }

    private void pause() {
      try {
        Files.writeString(
            signals.resolve("tasks"),
            name + " " + ProcessHandle.current().pid() + "\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
        do {
          Thread.sleep(POLL_MILLIS);
        } while (Files.exists(signals.resolve("hold-" + name)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException("Interrupted while held.", e);
      }
    }
  }
}
