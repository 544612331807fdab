package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.event.advice.Advice;
import dev.spindle.core.event.advice.Advisor;
import dev.spindle.core.event.status.StatusStore;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Real jobs, each built to have one problem. Where time is the problem, tasks sleep. */
class AdviceTest {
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
                    .foreach(group -> pause(group._1().equals("unknown") ? 1000 : 0)));

    assertThat(advice.finding())
        .startsWith("Partition " + Math.floorMod("unknown".hashCode(), 8) + " fetched")
        .containsPattern("About [0-9]+% of that partition has the key 'unknown'");
    assertThat(advice.line()).startsWith("groupByKey at AdviceTest.java:");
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
  void stragglerSuggestsSpeculation() {
    Advice advice =
        only(
            Advice.Kind.STRAGGLERS,
            "local[4]",
            sc -> range(sc, 8, 8).foreach(n -> pause(n == 5 ? 4500 : 0)));

    assertThat(advice.finding()).startsWith("Partition 5 took");
    assertThat(advice.setting()).isEqualTo("spark.speculation");
  }

  @Test
  void tooFewPartitionsNameTheLineThatChoseThem() {
    Advice advice =
        only(
            Advice.Kind.TOO_FEW_PARTITIONS,
            "local[8]",
            sc -> range(sc, 8, 8).coalesce(1).map(n -> n).foreach(n -> pause(150)));

    assertThat(advice.remedy())
        .matches("Give coalesce at AdviceTest.java:[0-9]+ about 24 partitions.*");
  }

  @Test
  void tooManyPartitionsNameTheLineThatChoseThem() {
    Advice advice =
        only(
            Advice.Kind.TOO_MANY_PARTITIONS,
            "local[2]",
            sc -> range(sc, 1200, 1200).foreach(n -> pause(1)));

    assertThat(advice.line()).startsWith("range at AdviceTest.java:");
  }

  @Test
  void rddComputedTwiceShouldBeCached() {
    Advice advice =
        only(
            Advice.Kind.RECOMPUTED_RDD,
            "local[2]",
            sc -> {
              JavaRDD<Long> costly = range(sc, 2, 2).filter(n -> pause(600));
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
            sc -> range(sc, 3, 3).foreach(n -> pause(500)),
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

  private static boolean pause(long millis) throws InterruptedException {
    if (millis > 0) {
      Thread.sleep(millis);
    }
    return true;
  }

  private static JavaRDD<Long> range(JavaSparkContext sc, long count, int partitions) {
    return sc.sc().range(0, count, 1, partitions).toJavaRDD().map(n -> (Long) n);
  }

  /** On a busy machine a job may have other troubles too, so only this kind is looked at. */
  private static Advice only(
      Advice.Kind kind, String master, Consumer<JavaSparkContext> program, String... settings) {
    List<Advice> all = adviceFor(master, program, settings);
    assertThat(all).filteredOn(advice -> advice.kind() == kind).as("%s", all).hasSize(1);
    return all.stream().filter(advice -> advice.kind() == kind).findFirst().orElseThrow();
  }

  private static List<Advice> adviceFor(
      String master, Consumer<JavaSparkContext> program, String... settings) {
    StatusStore store;
    try (JavaSparkContext sc = Fixtures.open(master, settings)) {
      store = sc.sc().driver().status();
      program.accept(sc);
    }
    return Advisor.advise(store);
  }
}
