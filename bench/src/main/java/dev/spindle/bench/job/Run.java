package dev.spindle.bench.job;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.SparkSession;

/**
 * One process that runs jobs.
 *
 * @param in the folder of the data set
 * @param out a folder that does not exist yet
 */
public record Run(JavaSparkContext context, String in, String out, double scale) {
  public static final int SOURCE_PARTITIONS = 8;

  public SparkSession session() {
    return SparkSession.builder().getOrCreate();
  }

  public int scaled(int count) {
    return Math.max(16, (int) (count * scale));
  }

  /** The numbers from 0 up to a count, in order. */
  public JavaRDD<Long> numbers(long count) {
    return context
        .parallelize(IntStream.range(0, SOURCE_PARTITIONS).boxed().toList(), SOURCE_PARTITIONS)
        .flatMap(
            part ->
                LongStream.range(
                        count * part / SOURCE_PARTITIONS, count * (part + 1) / SOURCE_PARTITIONS)
                    .iterator());
  }

  /** Saves one line for each number, in a folder of the data set. */
  public void writeLines(String folder, long count, Function<Dice, String> line) {
    long seed = folder.hashCode();
    numbers(count)
        .map(number -> line.call(new Dice(seed, number)))
        .saveAsTextFile(in + "/" + folder);
  }
}
