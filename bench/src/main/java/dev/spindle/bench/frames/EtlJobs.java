package dev.spindle.bench.frames;

import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.date_format;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.initcap;
import static org.apache.spark.sql.functions.lag;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.rank;
import static org.apache.spark.sql.functions.regexp_extract;
import static org.apache.spark.sql.functions.round;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.split;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.to_date;
import static org.apache.spark.sql.functions.trim;
import static org.apache.spark.sql.functions.unix_timestamp;
import static org.apache.spark.sql.functions.when;

import dev.spindle.bench.job.Dice;
import dev.spindle.bench.job.Job;
import dev.spindle.bench.job.Run;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;

/** Programs that clean, join and summarise files, and the reading and writing of each format. */
public final class EtlJobs {
  private static final String EVENTS =
      "id long, user_id int, at timestamp, kind string, amount decimal(10,2), page string, tags string";
  private static final List<String> KINDS = List.of("view", "View ", "click", "CART", "buy", "");
  private static final List<String> FORMATS = List.of("csv", "json", "parquet");
  private static final Map<String, String> UNTRIMMED = Map.of("ignoreTrailingWhiteSpace", "false");

  /** About 500 MB of CSV at scale 1. */
  private static final Job.Input RAW =
      new Job.Input(
          "events",
          run -> {
            int users = run.scaled(500_000);
            run.writeLines("events", run.scaled(6_000_000), dice -> event(dice, users));
            run.writeLines("users", users, EtlJobs::user);
          });

  private static final Job.Input EACH_FORMAT =
      new Job.Input(
          "formats",
          run -> {
            int users = run.scaled(500_000);
            run.writeLines("csv", run.scaled(3_000_000), dice -> event(dice, users));
            Dataset<Row> events = read(run, "csv", run.in() + "/csv");
            events.write().json(run.in() + "/json");
            events.write().parquet(run.in() + "/parquet");
          });

  private EtlJobs() {}

  public static List<Job> all() {
    List<Job> jobs =
        new ArrayList<>(
            List.of(
                writing("etl-report", EtlJobs::report, "country"),
                writing("etl-sessions", EtlJobs::sessions, "first_kind"),
                writing("etl-latest", EtlJobs::latest, "kind"),
                writing("etl-tags", EtlJobs::tags, "kind")));
    for (String format : FORMATS) {
      jobs.add(
          Job.computing(
                  "read-" + format, run -> summary(read(run, format, run.in() + "/" + format)))
              .reading(EACH_FORMAT));
      jobs.add(
          Job.saving(
                  "write-" + format,
                  run -> {
                    // Spark would otherwise trim what it writes to CSV.
                    read(run, "parquet", run.in() + "/parquet")
                        .write()
                        .options(format.equals("csv") ? UNTRIMMED : Map.<String, String>of())
                        .format(format)
                        .save(run.out());
                    return () -> Digests.of(read(run, format, run.out()));
                  })
              .reading(EACH_FORMAT));
    }
    jobs.add(
        Job.computing(
                "infer-csv",
                run ->
                    run.session()
                        .read()
                        .option("inferSchema", true)
                        .csv(run.in() + "/csv")
                        .schema()
                        .simpleString())
            .reading(EACH_FORMAT));
    jobs.add(
        Job.computing(
                "read-text",
                run ->
                    run.session()
                        .read()
                        .text(run.in() + "/json")
                        .agg(sum(length(col("value"))))
                        .first()
                        .get(0))
            .reading(EACH_FORMAT));
    jobs.add(
        Job.saving(
                "write-text",
                run -> {
                  run.session().read().text(run.in() + "/json").write().text(run.out());
                  return () -> Digests.of(run.session().read().text(run.out()));
                })
            .reading(EACH_FORMAT));
    return jobs;
  }

  private static String event(Dice dice, int users) {
    return String.format(
        Locale.ROOT,
        "%d,%d,2026-%02d-%02d %02d:%02d:%02d,%s,%s,/shop/%s?item=%d,\"%s,%s\"",
        dice.number(),
        dice.below(users),
        1 + dice.below(2),
        1 + dice.below(28),
        dice.below(24),
        dice.below(60),
        dice.below(60),
        KINDS.get(dice.below(KINDS.size())),
        dice.below(10) == 0 ? "" : BigDecimal.valueOf(dice.below(100_000), 2),
        dice.letters(2),
        dice.skewed(100_000),
        dice.letters(3),
        dice.letters(2));
  }

  private static String user(Dice dice) {
    return "{\"user_id\":%d,\"name\":\"%s\",\"address\":{\"country\":\"c%d\",\"city\":\"%s\"},\"age\":%s}"
        .formatted(
            dice.number(),
            dice.letters(10),
            dice.skewed(20),
            dice.letters(2),
            dice.below(20) == 0 ? null : 18 + dice.below(60));
  }

  private static Dataset<Row> read(Run run, String format, String path) {
    return run.session().read().schema(EVENTS).format(format).load(path);
  }

  /** Reads every column. */
  private static String summary(Dataset<Row> events) {
    return events
        .agg(
            sum("id"),
            max("user_id"),
            max("at").cast("string"),
            count("kind"),
            sum("amount"),
            max("page"),
            min("tags"))
        .first()
        .mkString(" ");
  }

  private static Job writing(
      String name, Function<Run, Dataset<Row>> program, String partitionColumn) {
    return Job.saving(
            name,
            run -> {
              program.apply(run).write().partitionBy(partitionColumn).parquet(run.out());
              return () -> Digests.of(run.session().read().parquet(run.out()));
            })
        .reading(RAW);
  }

  private static Dataset<Row> cleanEvents(Run run) {
    return read(run, "csv", run.in() + "/events")
        .filter(col("kind").isNotNull())
        .withColumn("kind", lower(trim(col("kind"))))
        .withColumn("amount", coalesce(col("amount"), lit(0)));
  }

  private static Dataset<Row> users(Run run) {
    return run.session()
        .read()
        .json(run.in() + "/users")
        .select(col("user_id"), initcap(col("name")).as("name"), col("address.country"), col("age"))
        .na()
        .fill(0L, new String[] {"age"});
  }

  private static Dataset<Row> report(Run run) {
    return cleanEvents(run)
        .join(users(run), "user_id")
        .groupBy(
            col("country"),
            to_date(col("at")).as("day"),
            when(col("age").lt(30), "young").otherwise("older").as("band"))
        .agg(
            count(lit(1)).as("events"),
            countDistinct("user_id").as("users"),
            sum(when(col("kind").equalTo("buy"), col("amount"))).as("revenue"),
            avg("amount").as("mean"))
        .withColumn(
            "rank", rank().over(Window.partitionBy("country").orderBy(col("revenue").desc())));
  }

  private static Dataset<Row> sessions(Run run) {
    WindowSpec byUser = Window.partitionBy("user_id").orderBy("at", "id");
    Column gap = unix_timestamp(col("at")).minus(unix_timestamp(lag("at", 1).over(byUser)));
    return cleanEvents(run)
        .withColumn("starts", when(gap.lt(7 * 24 * 3600), 0).otherwise(1))
        .withColumn("session", sum("starts").over(byUser))
        .groupBy("user_id", "session")
        .agg(
            min("at").as("began"),
            max("at").as("ended"),
            sum("amount").as("amount"),
            min("kind").as("first_kind"));
  }

  private static Dataset<Row> latest(Run run) {
    return cleanEvents(run)
        .withColumn(
            "newest",
            row_number()
                .over(Window.partitionBy("user_id", "kind").orderBy(col("at").desc(), col("id"))))
        .filter(col("newest").equalTo(1))
        .join(users(run), "user_id", "left")
        .withColumn("item", regexp_extract(col("page"), "item=(\\d+)", 1).cast("int"))
        .withColumn("month", date_format(col("at"), "yyyy-MM"))
        .drop("newest", "page");
  }

  private static Dataset<Row> tags(Run run) {
    return cleanEvents(run)
        .select(col("kind"), col("amount"), explode(split(col("tags"), ",")).as("tag"))
        .groupBy("kind", "tag")
        .agg(count(lit(1)).as("uses"), round(avg("amount"), 2).as("mean"))
        .orderBy(col("uses").desc(), col("tag"));
  }
}
