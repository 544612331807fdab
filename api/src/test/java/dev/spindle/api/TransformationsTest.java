package dev.spindle.api;

import static dev.spindle.api.Fixtures.pair;
import static dev.spindle.api.Fixtures.toList;
import static dev.spindle.api.Fixtures.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.api.source.PartitionedSource;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.math.Ordering$;

class TransformationsTest extends LocalContext {
  @Test
  void aJoinGivesEachKeysRowsTogetherAndLeftMajor() {
    JavaPairRDD<Integer, String> left =
        sc.parallelizePairs(List.of(pair(1, "a"), pair(2, "lone"), pair(1, "b")), 2);
    JavaPairRDD<Integer, String> right =
        sc.parallelizePairs(List.of(pair(1, "x"), pair(3, "lone"), pair(1, "y")), 2);
    assertThat(left.join(right).values().collect())
        .containsExactly(pair("a", "x"), pair("a", "y"), pair("b", "x"), pair("b", "y"));
  }

  @Test
  void anOuterJoinNeverPassesANullValueOffAsNoMatch() {
    JavaPairRDD<Integer, String> nulls = sc.parallelizePairs(List.of(pair(1, null)));
    assertThatThrownBy(() -> nulls.leftOuterJoin(nulls).collect())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("null value");
  }

  @Test
  void cogroupTakesUpToFourInputs() {
    JavaPairRDD<Integer, Integer> one = numbers(1, 1).keyBy(number -> number);
    JavaPairRDD<Integer, Integer> two = numbers(2, 2).keyBy(number -> number);
    var three = one.groupWith(two, one).lookup(1).get(0);
    assertThat(List.of(toList(three._1()), toList(three._2()), toList(three._3())))
        .containsExactly(List.of(), List.of(1), List.of());
    var four = one.cogroup(one, one, two, 3).lookup(1).get(0);
    assertThat(List.of(toList(four._3()), toList(four._4())))
        .containsExactly(List.of(), List.of(1));
  }

  @Test
  void theDefaultPartitionerIsAnInputsUnlessItIsMuchCoarser() {
    JavaPairRDD<Integer, Integer> coarse = numbers(9, 1).keyBy(number -> number).sortByKey(true, 2);
    assertThat(coarse.join(numbers(9, 19).keyBy(number -> number)).partitioner())
        .isEqualTo(coarse.partitioner());
    assertThat(coarse.join(numbers(9, 20).keyBy(number -> number)).partitioner().get())
        .isEqualTo(new HashPartitioner(20));
    assertThat(numbers(9, 5).groupBy(number -> number).getNumPartitions()).isEqualTo(5);
  }

  @Test
  void rangesOfKeysAreNotAppliedToNewKeysOrWholePairs() {
    JavaPairRDD<Integer, Integer> sorted = numbers(9, 2).keyBy(number -> number).sortByKey();
    assertThat(sorted.groupBy(row -> "all").count()).isEqualTo(1);
    assertThat(sorted.subtract(sorted.filterByRange(2, 8)).keys().collect())
        .containsExactlyInAnyOrder(0, 1);
    assertThat(sorted.intersection(sorted.filterByRange(7, 20)).keys().collect())
        .containsExactlyInAnyOrder(7, 8);
    assertThat(sorted.union(sorted).distinct().count()).isEqualTo(9);
  }

  @Test
  void aHashPartitionerThatPlacesKeysInItsOwnWayIsNotTakenForAPlainOne() {
    JavaPairRDD<Integer, Integer> pairs = numbers(20, 2).keyBy(number -> number);
    assertThat(
            pairs
                .partitionBy(new Reversed(4))
                .join(pairs.partitionBy(new HashPartitioner(4)))
                .count())
        .isEqualTo(20);
  }

  @Test
  void aRangePartitionerCanBeMadeAndSortedWithin() {
    JavaPairRDD<Integer, Integer> pairs = numbers(100, 3).keyBy(number -> 99 - number);
    Partitioner ranges =
        new RangePartitioner<>(
            4,
            pairs.rdd(),
            true,
            Ordering$.MODULE$.comparatorToOrdering(Comparator.<Integer>naturalOrder()),
            pairs.kClassTag());
    JavaPairRDD<Integer, Integer> sorted = pairs.repartitionAndSortWithinPartitions(ranges);
    assertThat(sorted.keys().collect()).isEqualTo(upTo(100));
    assertThat(sorted.glom().map(List::size).collect()).containsExactly(25, 25, 25, 25);
  }

  @Test
  void repartitionDealsRecordsWhereSparkDoes() {
    assertThat(numbers(30, 3).repartition(4).glom().collect())
        .containsExactly(
            List.of(3, 7, 13, 17, 20, 24, 28),
            List.of(0, 4, 8, 10, 14, 18, 21, 25, 29),
            List.of(1, 5, 9, 11, 15, 19, 22, 26),
            List.of(2, 6, 12, 16, 23, 27));
  }

  @Test
  void zipsPairByPosition() {
    JavaRDD<String> letters = sc.parallelize(List.of("a", "b", "c", "d", "e"), 3);
    assertThat(letters.zipWithIndex().values().collect()).containsExactly(0L, 1L, 2L, 3L, 4L);
    assertThat(letters.zipWithUniqueId().values().collect()).containsExactly(0L, 1L, 4L, 2L, 5L);
    assertThat(letters.zip(numbers(5, 3)).take(2)).containsExactly(pair("a", 0), pair("b", 1));
    assertThat(
            letters
                .zipPartitions(
                    numbers(3, 3), (left, right) -> List.of(left.next() + right.next()).iterator())
                .collect())
        .containsExactly("a0", "b1", "d2");
    assertThat(letters.cartesian(numbers(4, 2)).distinct().count()).isEqualTo(20);
    assertThatThrownBy(() -> letters.zip(numbers(6, 3)).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("as many records");
    assertThatThrownBy(() -> letters.zip(numbers(5, 2)).count())
        .isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void zipWithIndexFailsIfAPartitionChangesItsSize(int laterSize) {
    int[] size = {3};
    JavaPairRDD<Integer, Long> indexed =
        numbers(2, 2).flatMap(number -> upTo(size[0]).iterator()).zipWithIndex();
    size[0] = laterSize;
    assertThatThrownBy(indexed::collect).hasMessageContaining("has changed its size");
  }

  @Test
  void anRddWithoutPartitionsGoesThroughEverything() {
    JavaRDD<Integer> empty = sc.emptyRDD();
    JavaPairRDD<Integer, Integer> pairs = empty.keyBy(number -> number);
    assertThat(
            List.<JavaRDDLike<?, ?>>of(
                empty.distinct(),
                empty.coalesce(3),
                empty.zipWithIndex(),
                pairs.groupByKey(),
                pairs.join(pairs),
                empty.subtract(empty)))
        .allMatch(rdd -> rdd.getNumPartitions() == 0 && rdd.collect().isEmpty());
    assertThat(empty.repartition(3).glom().collect())
        .containsExactly(List.of(), List.of(), List.of());
    assertThat(empty.sortBy(number -> number, true, 3).count()).isZero();
    assertThat(pairs.subtractByKey(numbers(3, 2).keyBy(number -> number)).count()).isZero();
    assertThat(pairs.groupByKey().lookup(1)).isEmpty();
    assertThat(empty.treeAggregate(5, Integer::sum, Integer::sum)).isEqualTo(5);
  }

  @Test
  void hashingRecordsIntoNoPartitionsFails() {
    assertThatThrownBy(() -> numbers(3, 2).distinct(0).count()).hasMessageContaining("partitions");
  }

  @Test
  void rangesCountUpDownAndAcrossAllLongs() {
    assertThat((long[]) sc.sc().range(1, 10, 3, 2).collect()).containsExactly(1, 4, 7);
    assertThat(sc.sc().range(5, 0, -2, 4).toJavaRDD().collect()).containsExactly(5L, 3L, 1L);
    assertThat(sc.sc().range(5, 0, 1, 2).count()).isZero();
    assertThat(
            sc.sc().range(Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, 2).toJavaRDD().collect())
        .containsExactly(Long.MIN_VALUE, -1L, Long.MAX_VALUE - 1);
  }

  @Test
  void aUsersSourceIsReadBySplitAndClosedEvenIfNotReadToItsEnd() {
    LongAccumulator closed = sc.sc().longAccumulator();
    JavaRDD<String> letters = new Letters(closed).toJavaRDD(sc);
    assertThat(letters.glom().collect()).containsExactly(List.of("a", "b"), List.of("c"));
    assertThat(closed.value()).isEqualTo(2);
    assertThat(letters.first()).isEqualTo("a");
    assertThat(closed.value()).isEqualTo(3);
  }

  @Test
  void theDebugStringIndentsAtShuffles() {
    String text =
        sc.parallelize(upTo(4), 3)
            .setName("input")
            .cache()
            .keyBy(number -> number)
            .reduceByKey(Integer::sum, 2)
            .toDebugString();
    assertThat(text.replaceAll("RDD \\d+ from | at \\S+", "").lines())
        .containsExactly("(2) reduceByKey", " +-(3) keyBy", "    |  input parallelize [cached]");
  }

  private record Letters(LongAccumulator closed) implements PartitionedSource<String, String> {
    @Override
    public List<String> listSplits() {
      return List.of("a b", "c");
    }

    @Override
    public Stream<String> read(String split) {
      return Pattern.compile(" ").splitAsStream(split).onClose(() -> closed.add(1));
    }
  }

  private static final class Reversed extends HashPartitioner {
    Reversed(int partitions) {
      super(partitions);
    }

    @Override
    public int getPartition(Object key) {
      return numPartitions() - 1 - super.getPartition(key);
    }
  }
}
