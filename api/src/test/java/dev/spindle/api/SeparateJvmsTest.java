package dev.spindle.api;

import static dev.spindle.api.Fixtures.pair;
import static dev.spindle.api.Fixtures.toList;
import static dev.spindle.api.Fixtures.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.api.RandomData.Colour;
import dev.spindle.api.RandomData.Name;
import dev.spindle.api.RandomData.Point;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarOutputStream;
import java.util.stream.LongStream;
import java.util.zip.ZipEntry;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkException;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/**
 * What goes wrong, if it does, only when tasks run in other processes than the driver and each
 * other.
 */
class SeparateJvmsTest {
  private static JavaSparkContext sc;

  @TempDir Path folder;

  private static final class NoHashCode implements Serializable {}

  /** Its hash differs between JVMs, as one that includes an enum's would. */
  private static final class Painted implements Serializable {
    private final Colour colour;
    private final int number;

    Painted(Colour colour, int number) {
      this.colour = colour;
      this.number = number;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Painted that && colour == that.colour && number == that.number;
    }

    @Override
    public int hashCode() {
      return (int) ProcessHandle.current().pid() + number;
    }
  }

  /** Fails if another thread reads or copies it while a task is adding. */
  private static final class SingleThreaded extends AccumulatorV2<Integer, List<Integer>> {
    private final List<Integer> values = new ArrayList<>();
    private transient volatile Thread adder;

    @Override
    public boolean isZero() {
      return value().isEmpty();
    }

    @Override
    public SingleThreaded copy() {
      SingleThreaded copy = new SingleThreaded();
      copy.merge(this);
      return copy;
    }

    @Override
    public void reset() {
      values.clear();
    }

    @Override
    public void add(Integer value) {
      adder = Thread.currentThread();
      values.add(value);
    }

    @Override
    public void merge(AccumulatorV2<Integer, List<Integer>> other) {
      values.addAll(other.value());
    }

    @Override
    public List<Integer> value() {
      markIfForeign();
      return values;
    }

    private void markIfForeign() {
      if (adder != null && !adder.equals(Thread.currentThread())) {
        values.add(-1);
      }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      markIfForeign();
      out.defaultWriteObject();
    }
  }

  @BeforeAll
  static void openContext() {
    sc = Fixtures.open("local-cluster[2,1,512]", "spark.executor.heartbeatInterval", "100ms");
    Set<Long> processes = new HashSet<>();
    while (processes.size() < 2) {
      processes.addAll(numbers(8).map(number -> ProcessHandle.current().pid()).collect());
    }
  }

  @AfterAll
  static void closeContext() {
    sc.close();
  }

  @Test
  void randomPipelinesAgreeWithPlainCollections() {
    LongStream.range(2_000, 2_060).forEach(seed -> new RandomPipeline(sc, seed, 200).run());
  }

  @Test
  void enumKeysMeet() {
    assertKeysMeet(colour -> colour);
  }

  @Test
  void keysThatHoldEnumsOrClassesMeet() {
    assertKeysMeet(colour -> pair(colour, String.class));
    assertKeysMeet(colour -> new Point(1, "a", colour));
    assertKeysMeet(colour -> List.of(Set.of(colour)));
    assertKeysMeet(Optional::of);
  }

  @Test
  void aKeyWhoseOwnHashDiffersBetweenJvmsFailsNamingItsClass() {
    JavaPairRDD<Painted, Integer> pairs =
        numbers(600).mapToPair(number -> pair(new Painted(Colour.RED, number % 50), 1));
    // No two process ids differ by a multiple of all of these.
    assertThatThrownBy(
            () -> {
              for (int partitions : List.of(61, 67, 71, 73)) {
                pairs.reduceByKey(Integer::sum, partitions).count();
              }
            })
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("Painted");
  }

  @Test
  void arrayKeysAreRefusedAtAnyDepth() {
    JavaPairRDD<byte[], Integer> arrays = numbers(4).keyBy(number -> new byte[] {1});
    assertThatThrownBy(() -> arrays.join(arrays).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("array (byte[])");
    assertThatThrownBy(
            () -> numbers(4).map(number -> pair("a", List.of(new int[0]))).distinct().count())
        .hasMessageContaining("array (int[])");
    assertThatThrownBy(() -> arrays.lookup(new byte[] {1})).hasMessageContaining("array (byte[])");
  }

  @Test
  void keysWithoutHashCodeAreRefused() {
    assertThatThrownBy(() -> numbers(4).groupBy(number -> new NoHashCode()).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContainingAll("NoHashCode", "does not override hashCode");
  }

  @Test
  void zerosOfBothSignsDifferAndNaNsAreEqual() {
    double otherNaN = Double.longBitsToDouble(0x7ff8_0000_0000_0001L);
    JavaRDD<Double> values = sc.parallelize(List.of(0.0, -0.0, Double.NaN, 0.0, otherNaN, -1.0), 3);
    assertThat(values.countByValue())
        .isEqualTo(Map.of(0.0, 2L, -0.0, 1L, Double.NaN, 2L, -1.0, 1L));
    assertThat(values.groupBy(value -> value).count()).isEqualTo(4);
    assertThat(values.sortBy(value -> value, true, 2).collect())
        .isEqualTo(List.of(-1.0, -0.0, 0.0, 0.0, Double.NaN, Double.NaN));
  }

  @Test
  void nullKeysNullValuesAndNegativeHashesAreLikeAnyOther() {
    JavaPairRDD<Integer, String> pairs =
        sc.parallelizePairs(
            List.of(
                pair(null, "a"),
                pair(Integer.MIN_VALUE, null),
                pair(null, null),
                pair(-7, "b"),
                pair(Integer.MIN_VALUE, null)),
            3);
    assertThat(pairs.reduceByKey((a, b) -> a + "+" + b).collect())
        .containsExactlyInAnyOrder(
            pair(null, "a+null"), pair(Integer.MIN_VALUE, "null+null"), pair(-7, "b"));
    assertThat(pairs.join(pairs).count()).isEqualTo(9);
    assertThat(pairs.values().reduce((a, b) -> null)).isNull();
    assertThat(pairs.partitionBy(new HashPartitioner(3)).lookup(null)).containsExactly("a", null);
  }

  @Test
  void keysGroupByEqualsRatherThanByBytesOrOrder() {
    JavaRDD<Name> names =
        sc.parallelize(
            List.of(new Name("ada"), new Name("ADA"), new Name("bob"), new Name("Ada")), 4);
    assertThat(names.countByValue()).isEqualTo(Map.of(new Name("ada"), 3L, new Name("bob"), 1L));
    assertThat(names.groupBy(name -> name).count()).isEqualTo(2);
    JavaRDD<java.math.BigDecimal> sameInOrder =
        sc.parallelize(List.of("1.0", "1.00"), 2).map(java.math.BigDecimal::new);
    assertThat(sameInOrder.distinct(1).count()).isEqualTo(2);
  }

  @Test
  void aFunctionMayReuseTheObjectThatItReturns() {
    ArrayList<Integer> reused = new ArrayList<>(List.of(0));
    JavaRDD<List<Integer>> lists =
        sc.parallelize(upTo(6), 2)
            .map(
                number -> {
                  reused.set(0, number);
                  return reused;
                });
    List<List<Integer>> expected = upTo(6).stream().map(List::of).toList();
    Comparator<List<Integer>> byHead =
        (Comparator<List<Integer>> & Serializable) (a, b) -> a.get(0) - b.get(0);
    assertThat(lists.collect()).isEqualTo(expected);
    assertThat(lists.take(2)).isEqualTo(expected.subList(0, 2));
    assertThat(lists.takeOrdered(6, byHead)).isEqualTo(expected);
    assertThat(lists.min(byHead)).containsExactly(0);
    assertThat(lists.reduce((a, b) -> List.of(a.get(0) + b.get(0)))).containsExactly(15);
    assertThat(lists.distinct().collect()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(lists.keyBy(list -> 0).groupByKey().first()._2())
        .containsExactlyElementsOf(expected);
    assertThat(lists.sortBy(list -> list.get(0), true, 2).collect()).isEqualTo(expected);
    assertThat(lists.countByValueApprox(60_000).getFinalValue()).containsOnlyKeys(expected);
  }

  @Test
  void writablesFromAReaderAreSafeToKeep() {
    String path = folder.resolve("letters").toString();
    sc.parallelize(List.of("a", "b", "c"), 1)
        .mapToPair(letter -> pair(new Text(letter), new IntWritable(letter.charAt(0))))
        .saveAsHadoopFile(path, Text.class, IntWritable.class, SequenceFileOutputFormat.class);
    JavaPairRDD<Text, IntWritable> read = sc.sequenceFile(path, Text.class, IntWritable.class, 1);
    List<Text> letters = List.of(new Text("a"), new Text("b"), new Text("c"));
    assertThat(read.keys().collect()).isEqualTo(letters);
    assertThat(read.keys().glom().first()).isEqualTo(letters);
    assertThat(read.groupByKey(2).sortByKey().keys().collect()).isEqualTo(letters);
    assertThat(read.cache().map(Tuple2::toString).collect())
        .containsExactly("(a,97)", "(b,98)", "(c,99)");
    assertThat(read.keys().collect()).isEqualTo(letters);
  }

  @Test
  void eachKeyAndPartitionGetsItsOwnZero() {
    ArrayList<Integer> zero = new ArrayList<>(List.of(-1));
    Function2<ArrayList<Integer>, Integer, ArrayList<Integer>> add =
        (list, value) -> {
          list.add(value);
          return list;
        };
    Function2<ArrayList<Integer>, ArrayList<Integer>, ArrayList<Integer>> merge =
        (list, other) -> {
          list.addAll(other);
          return list;
        };
    JavaRDD<Integer> numbers = sc.parallelize(upTo(4), 2);
    assertThat(numbers.aggregate(zero, add, merge)).containsExactly(-1, -1, 0, 1, -1, 2, 3);
    assertThat(numbers.keyBy(number -> number % 2).aggregateByKey(zero, add, merge).collectAsMap())
        .isEqualTo(Map.of(0, List.of(-1, 0, -1, 2), 1, List.of(-1, 1, -1, 3)));
    assertThat(numbers.treeAggregate(zero, add, merge))
        .filteredOn(value -> value >= 0)
        .containsExactly(0, 1, 2, 3);
    assertThat(zero).containsExactly(-1);
  }

  @Test
  void aCombinerThatChangesItsFirstArgumentLeavesSerializedCachesAlone() {
    JavaPairRDD<Integer, int[]> cached =
        sc.parallelize(upTo(8), 1)
            .mapToPair(number -> pair(number % 2, new int[] {1}))
            .persist(org.apache.spark.storage.StorageLevel.MEMORY_ONLY_SER());
    for (int run = 0; run < 2; run++) {
      assertThat(
              cached
                  .reduceByKey(
                      (sum, next) -> {
                        sum[0] += next[0];
                        return sum;
                      })
                  .map(sum -> sum._2()[0])
                  .collect())
          .containsExactly(4, 4);
    }
  }

  @Test
  void aMapTaskThatRunsAgainAddsOnce() {
    LongAccumulator seen = sc.sc().longAccumulator();
    JavaRDD<Integer> counted =
        sc.parallelize(upTo(20), 2)
            .map(
                number -> {
                  seen.add(1);
                  failFirstAttempt(number == 5);
                  return number;
                });
    assertThat(counted.distinct().count()).isEqualTo(20);
    assertThat(seen.value()).isEqualTo(20);
  }

  @Test
  void aTaskThatCachesAndThenFailsStillAdds() {
    LongAccumulator seen = sc.sc().longAccumulator();
    JavaRDD<Integer> cached =
        sc.parallelize(upTo(20), 2)
            .map(
                number -> {
                  seen.add(1);
                  return number;
                })
            .cache();
    cached.foreach(number -> failFirstAttempt(number == 9));
    assertThat(seen.value()).isEqualTo(20);
    assertThat(cached.count()).isEqualTo(20);
    assertThat(seen.value()).isEqualTo(20);
  }

  @Test
  void heartbeatsLeaveAccumulatorsAlone() {
    SingleThreaded accumulator = new SingleThreaded();
    sc.sc().register(accumulator);
    sc.parallelize(upTo(5), 1)
        .foreach(
            number -> {
              accumulator.add(number);
              Thread.sleep(100);
            });
    assertThat(accumulator.value()).isEqualTo(upTo(5));
  }

  @Test
  void stepsThatMayChangeKeysDropThePartitioner() {
    JavaPairRDD<Integer, Integer> placed =
        numbers(40).keyBy(number -> number).partitionBy(new HashPartitioner(4));
    assertThat(placed.mapToPair(row -> pair(row._1() + 1, row._2())).join(placed).count())
        .isEqualTo(39);
    assertThat(
            placed
                .flatMapToPair(row -> List.of(pair(row._1() + 1, 0)).iterator())
                .join(placed)
                .count())
        .isEqualTo(39);
    assertThat(placed.keyBy(row -> row._1() + 1).join(placed).count()).isEqualTo(39);
    assertThat(
            List.<JavaRDDLike<?, ?>>of(
                placed.mapPartitionsToPair(rows -> rows),
                placed.zipWithIndex(),
                placed.keys(),
                placed.glom(),
                placed.repartition(4),
                placed.zip(placed)))
        .noneMatch(rdd -> rdd.partitioner().isPresent());
    assertThat(
            List.of(
                placed.mapValues(value -> 0),
                placed.filter(row -> true),
                placed.sample(false, 0.5),
                placed.distinct(),
                placed.union(placed)))
        .allMatch(rdd -> rdd.partitioner().equals(placed.partitioner()));
  }

  @Test
  void aSampleWithoutASeedIsTheSameWhenItsTasksRunAgain() {
    JavaRDD<Integer> sample = numbers(1_000).sample(false, 0.3);
    assertThat(
            sample
                .glom()
                .map(
                    all -> {
                      failFirstAttempt(true);
                      return all;
                    })
                .flatMap(List::iterator)
                .collect())
        .isEqualTo(sample.collect());
  }

  @Test
  void thousandsOfStepsWork() {
    JavaRDD<Integer> mapped = sc.parallelize(List.of(0), 1);
    JavaRDD<Integer> united = mapped;
    for (int step = 0; step < 2_000; step++) {
      mapped = mapped.map(number -> number + 1);
      united = united.union(sc.parallelize(List.of(1), 1));
    }
    assertThat(mapped.collect()).containsExactly(2_000);
    assertThat(mapped.toDebugString().lines()).hasSize(2_001);
    assertThat(united.coalesce(2).reduce(Integer::sum)).isEqualTo(2_000);
  }

  @Test
  void broadcastsFilesAndJarsReachTheExecutors() throws IOException {
    Files.writeString(folder.resolve("greeting: 100% [1].txt"), "hello");
    Files.writeString(
        Files.createDirectories(folder.resolve("tree/branch")).resolve("leaf"), "green");
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(folder.resolve("extra.jar")))) {
      jar.putNextEntry(new ZipEntry("from-extra-jar"));
    }
    sc.addFile(folder.resolve("greeting: 100% [1].txt").toString());
    sc.addFile(folder.resolve("tree").toUri().toString(), true);
    sc.addJar(folder.resolve("extra.jar").toString());
    Broadcast<List<String>> names =
        sc.broadcast(List.of("greeting: 100% [1].txt", "tree/branch/leaf"));
    assertThat(
            numbers(2)
                .map(index -> Files.readString(Path.of(SparkFiles.get(names.value().get(index)))))
                .collect())
        .containsExactly("hello", "green");
    assertThat(
            numbers(1)
                .map(
                    number ->
                        Thread.currentThread().getContextClassLoader().getResource("from-extra-jar")
                            != null)
                .first())
        .isTrue();
    assertThat(Path.of(SparkFiles.get("tree/branch/leaf"))).hasContent("green");
    sc.addFile(
        Files.writeString(folder.resolve("shout"), "#!/bin/sh\ntr a-z A-Z < tree/branch/leaf\n")
            .toString());
    assertThat(sc.parallelize(upTo(1), 1).pipe("./shout").collect()).containsExactly("GREEN");
    assertThatThrownBy(() -> sc.addFile(folder.toString())).hasMessageContaining("is a folder");
  }

  private static void assertKeysMeet(Function<Colour, Object> toKey) {
    JavaPairRDD<Object, Integer> pairs =
        numbers(600)
            .mapToPair(number -> pair(toKey.call(List.of(Colour.values()).get(number % 3)), 1));
    assertThat(pairs.reduceByKey(Integer::sum, 7).values().collect())
        .containsExactly(200, 200, 200);
    assertThat(pairs.groupByKey(7).map(group -> toList(group._2()).size()).collect())
        .containsExactly(200, 200, 200);
  }

  private static void failFirstAttempt(boolean now) {
    if (now && TaskContext.get().attemptNumber() == 0) {
      throw new IllegalStateException("The first attempt fails on purpose");
    }
  }

  private static JavaRDD<Integer> numbers(int count) {
    return sc.parallelize(upTo(count), 8);
  }
}
