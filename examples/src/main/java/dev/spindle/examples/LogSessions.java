package dev.spindle.examples;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * {@code LogSessions LOG OUT}: reads lines such as {@code 2027-01-02T10:00:00Z ada /home}, and
 * writes a line for each session: the user, its start, its seconds and its pages, between tabs.
 * Half an hour of silence ends a session. Other lines are counted and skipped.
 */
public final class LogSessions {
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(30);

  private LogSessions() {}

  public static void main(String[] args) {
    Usage.check(args, "LogSessions", "LOG", "OUT");
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "LogSessions"))) {
      LongAccumulator skipped = context.sc().longAccumulator("skipped lines");
      context
          .textFile(args[0])
          .flatMapToPair(line -> parseVisit(line, skipped).iterator())
          .groupByKey()
          .flatMap(user -> sessions(user._1(), user._2()).iterator())
          .saveAsTextFile(args[1]);
      System.err.println("Lines skipped: " + skipped.value());
    }
  }

  private static List<Tuple2<String, Instant>> parseVisit(String line, LongAccumulator skipped) {
    String[] fields = line.split(" ", 3);
    try {
      if (fields.length == 3) {
        return List.of(new Tuple2<>(fields[1], Instant.parse(fields[0])));
      }
    } catch (DateTimeParseException e) {
      // Counted below.
    }
    skipped.add(1);
    return List.of();
  }

  private static List<String> sessions(String user, Iterable<Instant> visits) {
    List<Instant> times = new ArrayList<>();
    visits.forEach(times::add);
    Collections.sort(times);
    List<String> sessions = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= times.size(); next++) {
      Instant last = times.get(next - 1);
      if (next == times.size() || times.get(next).isAfter(last.plus(LONGEST_PAUSE))) {
        Instant start = times.get(first);
        sessions.add(
            user
                + "\t"
                + start
                + "\t"
                + Duration.between(start, last).toSeconds()
                + "\t"
                + (next - first));
        first = next;
      }
    }
    return sessions;
  }
}
