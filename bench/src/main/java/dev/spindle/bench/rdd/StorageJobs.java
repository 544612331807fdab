package dev.spindle.bench.rdd;

import static dev.spindle.bench.rdd.Answers.digest;

import dev.spindle.bench.job.Dice;
import dev.spindle.bench.job.Job;
import dev.spindle.bench.job.Run;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Caches, files, broadcasts, and the actions that bring much to the driver. */
public final class StorageJobs {
  private static final int ROWS = 4_000_000;

  private static final Job.Input SMALL_FILES =
      new Job.Input(
          "small-files",
          run -> {
            int files = run.scaled(20_000);
            run.context()
                .parallelize(IntStream.range(0, files).boxed().toList(), files)
                .saveAsTextFile(run.in() + "/files");
          });

  /** Not a record, which the Kryo of tuned Spark cannot write. */
  private static final class Event implements Serializable {
    final long id;
    final String kind;
    final double amount;

    Event(long id, String kind, double amount) {
      this.id = id;
      this.kind = kind;
      this.amount = amount;
    }

    @Override
    public String toString() {
      return id + " " + kind + " " + (long) amount;
    }
  }

  private StorageJobs() {}

  public static List<Job> all() {
    return List.of(
        caching("cache-objects", StorageLevel::MEMORY_ONLY),
        caching("cache-bytes", StorageLevel::MEMORY_ONLY_SER),
        caching("cache-disk", StorageLevel::DISK_ONLY),
        caching("cache-both", StorageLevel::MEMORY_AND_DISK_SER),
        Job.computing(
            "checkpoint",
            run -> {
              run.context().setCheckpointDir(run.out());
              JavaRDD<Event> events = events(run);
              events.checkpoint();
              return events.count() + " " + digest(events.map(Event::toString));
            }),
        compressing("gzip", ROWS / 2, GzipCodec.class),
        compressing("bzip2", ROWS / 10, BZip2Codec.class),
        compressing("snappy", ROWS, SnappyCodec.class),
        compressing("lz4", ROWS, Lz4Codec.class),
        Job.computing("sequence-file", StorageJobs::sequenceFile),
        Job.computing(
            "object-file",
            run -> {
              events(run).filter(event -> event.id % 2 == 0).saveAsObjectFile(run.out());
              return digest(run.context().objectFile(run.out()).map(Object::toString));
            }),
        Job.computing("small-files", run -> digest(run.context().textFile(run.in() + "/files")))
            .reading(SMALL_FILES),
        Job.computing(
                "whole-files",
                run -> digest(run.context().wholeTextFiles(run.in() + "/files").values()))
            .reading(SMALL_FILES),
        Job.computing("broadcast", StorageJobs::broadcast),
        Job.computing(
            "collect", run -> events(run).collect().stream().mapToLong(event -> event.id).sum()),
        Job.computing("top", run -> lines(run, ROWS).top(10_000).hashCode()),
        Job.computing(
            "sample",
            run ->
                digest(
                    run.numbers(run.scaled(20 * ROWS))
                        .sample(false, 1.0, 1)
                        .zipWithIndex()
                        .values())),
        Job.computing(
            "statistics",
            run ->
                Answers.rounded(
                    run.numbers(run.scaled(20 * ROWS)).mapToDouble(Math::sqrt).stats().stdev())),
        Job.computing(
            "cartesian",
            run ->
                run.numbers(run.scaled(10_000))
                    .cartesian(run.numbers(5_000))
                    .filter(pair -> pair._1() < pair._2())
                    .count()));
  }

  private static JavaRDD<Event> events(Run run) {
    return run.numbers(run.scaled(ROWS))
        .map(number -> new Event(number, "kind-" + number % 1_000, number / 8.0));
  }

  private static JavaRDD<String> lines(Run run, int rows) {
    return run.numbers(run.scaled(rows))
        .map(number -> number + " GET /items/" + new Dice(0, number).letters(6) + " 200 ok");
  }

  private static Job caching(String name, Supplier<StorageLevel> level) {
    return Job.computing(
        name,
        run -> {
          JavaRDD<Event> events = events(run).persist(level.get());
          return IntStream.range(0, 5)
              .mapToLong(pass -> events.filter(event -> event.id % 7 == pass).count())
              .sum();
        });
  }

  private static Job compressing(String name, int rows, Class<? extends CompressionCodec> codec) {
    return Job.computing(
        name,
        run -> {
          lines(run, rows).saveAsTextFile(run.out(), codec);
          return digest(run.context().textFile(run.out()));
        });
  }

  private static Object sequenceFile(Run run) {
    lines(run, ROWS)
        .mapToPair(line -> new Tuple2<>(new Text(line), new IntWritable(line.length())))
        .saveAsHadoopFile(run.out(), Text.class, IntWritable.class, SequenceFileOutputFormat.class);
    return digest(
        run.context()
            .sequenceFile(run.out(), Text.class, IntWritable.class)
            .map(pair -> pair._1().toString() + pair._2().get()));
  }

  private static Object broadcast(Run run) {
    int size = run.scaled(ROWS / 2);
    Map<Long, String> names = new HashMap<>();
    LongStream.range(0, size).forEach(id -> names.put(id, "name-" + id));
    Broadcast<Map<Long, String>> shared = run.context().broadcast(names);
    return digest(run.numbers(size).map(id -> shared.value().getOrDefault(id, "")));
  }
}
