package dev.spindle.bench.rdd;

import dev.spindle.bench.job.Job;
import dev.spindle.bench.job.Run;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * The jobs that most programs resemble, and the fixed costs of a task, a job and an application.
 */
@SuppressWarnings("StringSplitter") // They are written as users write them.
public final class CoreJobs {
  /** Is timed from its command to its exit. */
  public static final String HELLO = "hello";

  private static final int PARTITIONS = 16;

  /** A user's own class: not registered, and without a plain constructor. */
  private static final class Order implements Serializable {
    final long id;
    final int cents;
    final String code;

    Order(long id, int cents, String code) {
      this.id = id;
      this.cents = cents;
      this.code = code;
    }
  }

  /** Not a record, which the Kryo of tuned Spark cannot write. */
  private static final class Customer implements Serializable {
    final String name;
    final int nation;

    Customer(String name, int nation) {
      this.name = name;
      this.nation = nation;
    }
  }

  private CoreJobs() {}

  public static List<Job> all() {
    return List.of(
        Job.saving("wordcount", CoreJobs::wordCount).reading(CoreInputs.TEXT),
        Job.saving("sort", CoreJobs::sort).reading(CoreInputs.TABLES),
        Job.computing("join", CoreJobs::join).reading(CoreInputs.TABLES),
        Job.computing("group", CoreJobs::group).reading(CoreInputs.TABLES),
        Job.computing(
                "distinct",
                run ->
                    lines(run, "orders")
                        .map(line -> line.substring(line.length() - 5))
                        .distinct(PARTITIONS)
                        .count())
            .reading(CoreInputs.TABLES),
        Job.computing("pagerank", run -> IterativeJobs.pageRank(lines(run, "links"), PARTITIONS))
            .reading(CoreInputs.LINKS),
        Job.computing(
                "kmeans",
                run ->
                    IterativeJobs.kMeans(
                        inOrder(run, run.in() + "/points", Run.SOURCE_PARTITIONS), run.context()))
            .reading(CoreInputs.POINTS),
        Job.computing("scan", CoreJobs::scan).reading(CoreInputs.TABLES),
        Job.computing("tasks", run -> run.context().parallelize(List.of(1), 20_000).count()),
        Job.computing("jobs", CoreJobs::smallJobs),
        Job.computing(
            HELLO, run -> run.context().parallelize(List.of(1, 2, 3), 2).reduce(Integer::sum)));
  }

  private static JavaRDD<String> lines(Run run, String folder) {
    return run.context().textFile(run.in() + "/" + folder);
  }

  /** Spark lists a local folder in no fixed order. */
  private static JavaRDD<String> inOrder(Run run, String folder, int parts) {
    return run.context()
        .textFile(
            IntStream.range(0, parts)
                .mapToObj(part -> String.format(Locale.ROOT, "%s/part-%05d", folder, part))
                .collect(Collectors.joining(",")));
  }

  private static Supplier<Object> wordCount(Run run) {
    lines(run, "text")
        .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
        .mapToPair(word -> new Tuple2<>(word, 1L))
        .reduceByKey(Long::sum, PARTITIONS)
        .saveAsTextFile(run.out());
    return () -> Answers.digest(run.context().textFile(run.out()));
  }

  private static Supplier<Object> sort(Run run) {
    lines(run, "records")
        .mapToPair(line -> new Tuple2<>(line.substring(0, 10), line.substring(10)))
        .sortByKey(true, PARTITIONS)
        .map(pair -> pair._1() + pair._2())
        .saveAsTextFile(run.out());
    return () -> {
      JavaRDD<String> saved = inOrder(run, run.out(), PARTITIONS);
      return Answers.digest(saved)
          + " "
          + Answers.orderedDigest(saved.map(line -> line.substring(0, 10)));
    };
  }

  private static JavaPairRDD<Long, Order> ordersByCustomer(Run run) {
    return lines(run, "orders")
        .mapToPair(
            line -> {
              String[] fields = line.split(",");
              return new Tuple2<>(
                  Long.parseLong(fields[1]),
                  new Order(Long.parseLong(fields[0]), Integer.parseInt(fields[2]), fields[3]));
            });
  }

  private static long join(Run run) {
    JavaPairRDD<Long, Customer> customers =
        lines(run, "customers")
            .mapToPair(
                line -> {
                  String[] fields = line.split(",");
                  return new Tuple2<>(
                      Long.parseLong(fields[0]),
                      new Customer(fields[1], Integer.parseInt(fields[2])));
                });
    return ordersByCustomer(run)
        .join(customers, PARTITIONS)
        .values()
        .mapToPair(
            row -> new Tuple2<>(row._2().nation, (long) row._1().cents + row._2().name.charAt(0)))
        .reduceByKey(Long::sum)
        .map(total -> (total._1() + 1) * total._2())
        .reduce(Long::sum);
  }

  private static long group(Run run) {
    return ordersByCustomer(run)
        .groupByKey(PARTITIONS)
        .mapValues(
            orders -> {
              List<Order> sorted = new ArrayList<>();
              orders.forEach(sorted::add);
              sorted.sort(Comparator.comparingLong(order -> order.id));
              Order median = sorted.get(sorted.size() / 2);
              return (long) median.cents + median.code.hashCode();
            })
        .values()
        .reduce(Long::sum);
  }

  private static long scan(Run run) {
    return lines(run, "records")
        .union(lines(run, "orders"))
        .filter(line -> line.contains("ab"))
        .map(line -> (long) line.indexOf("ab"))
        .filter(position -> position % 3 != 0)
        .reduce(Long::sum);
  }

  private static long smallJobs(Run run) {
    long total = 0;
    for (int job = 1; job <= 500; job++) {
      int modulus = job % 7 + 1;
      total +=
          run.context()
              .parallelize(List.of(1, 2, 3, 4, 5, 6, 7, 8), 4)
              .mapToPair(number -> new Tuple2<>(number % modulus, number))
              .reduceByKey(Integer::sum, 4)
              .count();
    }
    return total;
  }
}
