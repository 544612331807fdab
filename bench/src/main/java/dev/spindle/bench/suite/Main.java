package dev.spindle.bench.suite;

import dev.spindle.bench.job.Job;
import dev.spindle.bench.job.Run;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * {@code Main ACTION SUITE JOBS IN OUT SCALE}. The action {@code prepare} writes the jobs' input.
 * The actions {@code print} and {@code save} run them and give a line for each, with its name, its
 * seconds and its answer: on standard output, or in the file {@code OUT.results}.
 */
public final class Main {
  public static final String RESULT = "RESULT";

  private Main() {}

  public static void main(String[] args) throws Exception {
    String action = args[0];
    Suite suite = Suite.valueOf(args[1]);
    List<String> names = List.of(args[2].split(",", -1));
    List<Job> jobs = suite.jobs().stream().filter(job -> names.contains(job.name())).toList();
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName(args[2]))) {
      Run run = new Run(context, args[3], args[4], Double.parseDouble(args[5]));
      if (action.equals("prepare")) {
        jobs.get(0).input().orElseThrow().writer().accept(run);
        return;
      }
      context.parallelize(List.of(1, 2), 2).count();
      if (suite == Suite.ETL || suite == Suite.TPCH) {
        run.session().range(2).count();
      }
      if (action.equals("print")) {
        time(jobs, run, System.out);
      } else {
        Path file = new Path(run.out() + ".results");
        try (PrintStream out =
            new PrintStream(
                file.getFileSystem(context.hadoopConfiguration()).create(file),
                true,
                StandardCharsets.UTF_8)) {
          time(jobs, run, out);
        }
      }
    }
  }

  private static void time(List<Job> jobs, Run run, PrintStream out) throws Exception {
    for (Job job : jobs) {
      long start = System.nanoTime();
      Supplier<Object> answer = job.body().run(run);
      double seconds = (System.nanoTime() - start) / 1e9;
      out.println(RESULT + " " + job.name() + " " + seconds + " " + answer.get());
    }
  }
}
