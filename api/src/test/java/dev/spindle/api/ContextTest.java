package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.logging.log4j.LogManager;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.JavaSparkContext$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class ContextTest {
  /** Leaves its context open. */
  static final class Forgetful {
    private Forgetful() {}

    public static void main(String[] args) {
      JavaSparkContext sc = new JavaSparkContext(new SparkConf().setMaster("local"));
      System.out.println(
          "sum "
              + sc.parallelize(List.of(1, 2, 2), 2)
                  .distinct()
                  .mapToPair(n -> new Tuple2<>(n, n))
                  .keys()
                  .reduce(Integer::sum));
    }
  }

  @Test
  void theCompanionsFakeTagServesMethodsThatAskForOne() {
    try (JavaSparkContext sc = Fixtures.open("local")) {
      JavaRDD<String> words =
          JavaRDD.fromRDD(
              sc.parallelize(List.of("a")).rdd(), JavaSparkContext$.MODULE$.fakeClassTag());
      assertThat(words.collect()).containsExactly("a");
      assertThat(words.classTag().runtimeClass()).isEqualTo(Object.class);
    }
  }

  @Test
  void onlyOneContextIsOpenAtATime() {
    JavaRDD<Integer> old;
    try (JavaSparkContext first = Fixtures.open("local")) {
      assertThatThrownBy(() -> Fixtures.open("local"))
          .isInstanceOf(SparkException.class)
          .hasMessageContaining("Only one SparkContext");
      assertThat(SparkContext.getOrCreate()).isSameAs(first.sc());
      old = first.parallelize(List.of(1)).cache();
    }
    assertThatThrownBy(old::count)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("stopped");
    assertThat(old.unpersist().context().isStopped()).isTrue();
    try (JavaSparkContext second = Fixtures.open("local")) {
      old.context().stop();
      assertThat(second.parallelize(List.of(1)).count()).isEqualTo(1);
      assertThatThrownBy(() -> second.parallelize(List.of(1)).union(old))
          .hasMessageContaining("another context");
    }
  }

  @Test
  void aContextThatFailsToStartLeavesNoneOpen() {
    assertThatThrownBy(() -> Fixtures.open("nowhere"))
        .hasMessageContaining("'nowhere' is not a master");
    assertThatThrownBy(() -> Fixtures.open("local", "spark.files", "/no/such/file"))
        .hasMessageContaining("/no/such/file");
    assertThat(SparkEnv.get()).isNull();
  }

  @Test
  void aContextTellsOfItsSettings() {
    try (JavaSparkContext sc =
        Fixtures.open(
            "local[3]", "spark.default.parallelism", "5", "spark.hadoop.my.key", "mine")) {
      assertThat(List.of(sc.master(), sc.appName(), sc.isLocal(), sc.defaultMinPartitions()))
          .containsExactly("local[3]", "test", true, 2);
      assertThat(sc.parallelize(List.of(1)).getNumPartitions()).isEqualTo(5);
      assertThat(sc.parallelize(List.of(1), 9).groupBy(number -> number).getNumPartitions())
          .isEqualTo(5);
      assertThat(sc.getConf().getAppId()).isEqualTo(sc.sc().applicationId());
      assertThat(sc.hadoopConfiguration().get("my.key")).isEqualTo("mine");
    }
  }

  @Test
  void theLogLevelCanBeSet() {
    try (JavaSparkContext sc = Fixtures.open("local")) {
      sc.setLogLevel("debug");
      assertThat(LogManager.getLogger("com.example.App").isDebugEnabled()).isTrue();
      sc.setLogLevel("ERROR");
      assertThat(LogManager.getLogger("dev.spindle.core").isWarnEnabled()).isFalse();
      assertThatThrownBy(() -> sc.setLogLevel("loud")).isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void aProgramWithoutFilesLoadsNoHadoopAndItsOpenContextIsStoppedAtExit(@TempDir Path scratch)
      throws Exception {
    Process program =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-XX:TieredStopAtLevel=1",
                "-Dspark.local.dir=" + scratch,
                "-cp",
                System.getProperty("java.class.path"),
                Forgetful.class.getName())
            .redirectErrorStream(true)
            .start();
    List<String> output = program.inputReader().lines().toList();
    assertThat(program.waitFor()).isZero();
    assertThat(output).anyMatch(line -> line.contains("sum 3"));
    assertThat(output.stream().filter(line -> line.contains("] org.apache.hadoop."))).isEmpty();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aConfReadsNumbersSizesAndTimes() {
    SparkConf conf =
        new SparkConf(false)
            .set("count", " 3 ")
            .set("size", "2g")
            .set("time", "90s")
            .set("bare", "7")
            .set("my.password", "hunter2");
    assertThat(
            List.of(
                conf.getLong("count", 0),
                conf.getLong("other", 4),
                conf.getSizeAsMb("size"),
                conf.getSizeAsKb("bare"),
                conf.getTimeAsMs("time"),
                conf.getTimeAsSeconds("other", "-1")))
        .containsExactly(3L, 4L, 2048L, 7L, 90_000L, -1L);
    assertThatThrownBy(() -> conf.getInt("size", 0))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContaining("size is '2g'");
    assertThatThrownBy(() -> conf.get("other")).isInstanceOf(NoSuchElementException.class);
    assertThat(conf.toDebugString()).contains("size=2g").doesNotContain("hunter2");
    assertThat(conf.clone().remove("size").contains("size")).isNotEqualTo(conf.contains("size"));
  }
}
