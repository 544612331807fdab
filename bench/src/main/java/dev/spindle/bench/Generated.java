package dev.spindle.bench;

import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Data that tasks make up as they go, so that a benchmark needs no input files. */
final class Generated {
  private Generated() {}

  /** The numbers below {@code count}. */
  static JavaRDD<Long> numbers(JavaSparkContext context, long count, int partitions) {
    return context
        .parallelize(IntStream.range(0, partitions).boxed().toList(), partitions)
        .flatMap(
            part ->
                LongStream.range(count * part / partitions, count * (part + 1) / partitions)
                    .iterator());
  }

  /** Printable characters that do not compress, the same for the same seed. */
  static String text(long seed, int length) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) ('0' + (bytes[i] & 63));
    }
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }
}
