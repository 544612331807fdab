package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.advice.Advice;
import dev.spindle.core.event.advice.Advisor;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Real jobs, each built to have one problem. Their times are those of a {@link SteadyClock}. */
class AdviceTest {
  /** Long enough for every rule to take notice, and longer for a task that fetches more. */
  private ToLongFunction<Event.TaskEnded> taskMillis =
      task -> 1500 + task.metrics().get(Metric.SHUFFLE_READ_RECORDS) / 100;

  private boolean keepsPauses;

  /** Its own serial form keeps it from the generated codecs. */
  private static final class Handwritten implements Serializable {
    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
    }
  }

  @Test
  void healthyJobGetsNone() {
    assertThat(
            adviceFor(
                "local[2]",
                sc -> {
                  JavaPairRDD<Long, Long> pairs =
                      range(sc, 400_000, 8).mapToPair(n -> new Tuple2<>(n % 50_000, n)).cache();
                  pairs.reduceByKey(Long::sum).sortByKey().count();
                  pairs.groupByKey().count();
                  pairs.take(1);
                }))
        .isEmpty();
  }

  @Test
  void skewNamesThePartitionAndTheHotKey() {
    Advice advice =
        only(
            Advice.Kind.SKEW,
            "local[2]",
            sc ->
                range(sc, 500_000, 4)
                    .mapToPair(n -> new Tuple2<>(n % 10 == 0 ? "user" + n : "unknown", n))
                    .groupByKey(8)
                    .mapValues(values -> 1)
                    .join(range(sc, 1000, 2).mapToPair(n -> new Tuple2<>("user" + n, n)))
                    .count());

    assertThat(advice.finding())
        .startsWith("Partition " + Math.floorMod("unknown".hashCode(), 8) + " fetched")
        .containsPattern("About [0-9]+% of that partition has the key 'unknown'");
    assertThat(advice.line()).matches("groupByKey at AdviceTest.java:[0-9]+");
  }

  @Test
  void skewNamesTheJoinWhenTheHotKeyComesThroughIt() {
    Advice advice =
        only(
            Advice.Kind.SKEW,
            "local[2]",
            sc ->
                range(sc, 1000, 2)
                    .mapToPair(n -> new Tuple2<>(n, n))
                    .groupByKey(8)
                    .join(range(sc, 300_000, 4).mapToPair(n -> new Tuple2<>(-1L, n)))
                    .count());

    assertThat(advice.line()).matches("join at AdviceTest.java:[0-9]+");
  }

  @Test
  void spillNamesTheShuffleAndTheSetting() {
    Advice advice =
        only(
            Advice.Kind.SPILL,
            "local[2]",
            sc -> range(sc, 400_000, 2).mapToPair(n -> new Tuple2<>(n, n)).groupByKey(2).count(),
            "spindle.memory.pool",
            "2m");

    assertThat(advice.line()).startsWith("groupByKey at AdviceTest.java:");
    assertThat(advice.setting()).isEqualTo("spark.driver.memory");
  }

  @Test
  void stragglerNamesItsPartitionAndLine() {
    taskMillis = task -> task.task().partition() == 5 ? 9000 : 100;
    Advice advice = only(Advice.Kind.STRAGGLERS, "local[4]", sc -> range(sc, 8, 8).count());

    assertThat(advice.finding()).startsWith("Partition 5 took");
    assertThat(advice.line()).startsWith("count at AdviceTest.java:");
    assertThat(advice.setting()).as("local mode has no other node to try").isNull();
  }

  @Test
  void tooFewPartitionsNameTheLineThatChoseThem() {
    Advice advice =
        only(
            Advice.Kind.TOO_FEW_PARTITIONS,
            "local[8]",
            sc -> range(sc, 8, 8).coalesce(1).map(n -> n).count());

    assertThat(advice.remedy())
        .matches("Give coalesce at AdviceTest.java:[0-9]+ about 24 partitions.*");
  }

  @Test
  void tooManyPartitionsNameTheLineThatChoseThem() {
    taskMillis = task -> 1;
    Advice advice =
        only(Advice.Kind.TOO_MANY_PARTITIONS, "local[2]", sc -> range(sc, 1200, 1200).count());

    assertThat(advice.line()).startsWith("range at AdviceTest.java:");
  }

  @Test
  void rddComputedTwiceShouldBeCached() {
    Advice advice =
        only(
            Advice.Kind.RECOMPUTED_RDD,
            "local[2]",
            sc -> {
              JavaRDD<Long> costly = range(sc, 2, 2).filter(n -> n > 0);
              costly.count();
              costly.map(n -> n + 1).collect();
            });

    assertThat(advice.remedy())
        .startsWith("Call cache() on the result of filter at AdviceTest.java:");
  }

  @Test
  void slowSerializerNamesTheClassInsideTheRecord() {
    Advice advice =
        only(
            Advice.Kind.SLOW_SERIALIZER,
            "local[2]",
            sc ->
                range(sc, 12_000, 2)
                    .mapToPair(n -> new Tuple2<>(n, new Tuple2<>(n, new Handwritten())))
                    .groupByKey(2)
                    .count());

    assertThat(advice.finding()).contains("12,000 values", Handwritten.class.getName());
  }

  @Test
  void heapFullOfLiveObjectsIsGcPressure() {
    keepsPauses = true;
    taskMillis = task -> 1000 + task.metrics().get(Metric.GC_MILLIS);
    Advice advice =
        only(
            Advice.Kind.GC_PRESSURE,
            "local-cluster[1,1,512]",
            sc -> range(sc, 1, 1).foreach(n -> churn()));

    assertThat(advice.setting()).isEqualTo("spark.executor.memory");
  }

  @Test
  void largeHeapThatStaysEmptyIsUnusedMemory() {
    Advice advice =
        only(
            Advice.Kind.UNUSED_MEMORY,
            "local-cluster[1,1,4096]",
            // An executor measures its heap only after its first half second.
            sc -> range(sc, 3, 3).foreach(n -> Thread.sleep(500)),
            "spark.executor.memory",
            "4g");

    assertThat(advice.remedy()).startsWith("Lower spark.executor.memory to 2g");
  }

  /** Keeps many small objects alive, and replaces them until the collector has paused for long. */
  private static void churn() {
    Object[][] live = new Object[3_000_000][];
    long before = pausedMillis();
    for (int round = 0; round < 3 || pausedMillis() - before < 2000; round++) {
      for (int i = 0; i < live.length; i++) {
        live[i] = new Object[] {new long[2]};
      }
    }
  }

  private static long pausedMillis() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .sum();
  }

  private static JavaRDD<Long> range(JavaSparkContext sc, long count, int partitions) {
    return sc.sc().range(0, count, 1, partitions).toJavaRDD().map(n -> (Long) n);
  }

  private Advice only(
      Advice.Kind kind, String master, Consumer<JavaSparkContext> program, String... settings) {
    List<Advice> all = adviceFor(master, program, settings);
    assertThat(all).extracting(Advice::kind).as("%s", all).containsExactly(kind);
    return all.get(0);
  }

  private List<Advice> adviceFor(
      String master, Consumer<JavaSparkContext> program, String... settings) {
    SteadyClock clock;
    try (JavaSparkContext sc = Fixtures.open(master, settings)) {
      range(sc, 1, 1).count(); // By its end the one executor has come.
      Driver driver = sc.sc().driver();
      clock = new SteadyClock(driver.status(), taskMillis, keepsPauses);
      driver.events().addListener(clock);
      program.accept(sc);
    }
    return Advisor.advise(clock.retold());
  }
}
