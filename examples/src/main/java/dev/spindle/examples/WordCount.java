package dev.spindle.examples;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * {@code WordCount IN OUT}: writes each word, a tab and how often it occurs. White space separates
 * words.
 */
public final class WordCount {
  private WordCount() {}

  public static void main(String[] args) {
    Usage.check(args, "WordCount", "IN", "OUT");
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "WordCount"))) {
      context
          .textFile(args[0])
          .flatMap(WordCount::words)
          .mapToPair(word -> new Tuple2<>(word, 1L))
          .reduceByKey(Long::sum)
          .map(count -> count._1() + "\t" + count._2())
          .saveAsTextFile(args[1]);
    }
  }

  private static Iterator<String> words(String line) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= line.length(); end++) {
      if (end == line.length() || isSpace(line.charAt(end))) {
        if (end > start) {
          words.add(line.substring(start, end));
        }
        start = end + 1;
      }
    }
    return words.iterator();
  }

  /** {@code isWhitespace} alone leaves out the no-break spaces of pasted text. */
  private static boolean isSpace(char character) {
    return Character.isWhitespace(character) || Character.isSpaceChar(character);
  }
}
