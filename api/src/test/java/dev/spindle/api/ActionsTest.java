package dev.spindle.api;

import static dev.spindle.api.Fixtures.pair;
import static dev.spindle.api.Fixtures.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActionsTest extends LocalContext {
  @Test
  void takeReadsFewPartitionsAndStopsEarlyInThem() {
    LongAccumulator read = sc.sc().longAccumulator();
    JavaRDD<Integer> counted =
        numbers(1_000, 100)
            .map(
                number -> {
                  read.add(1);
                  return number;
                });
    assertThat(counted.take(3)).containsExactly(0, 1, 2);
    assertThat(read.value()).isEqualTo(3);
    read.reset();
    assertThat(counted.filter(number -> number % 50 == 49).take(2)).containsExactly(49, 99);
    assertThat(read.value()).isLessThan(200);
    assertThat(counted.take(5_000)).isEqualTo(upTo(1_000));
    assertThat(counted.take(-1)).isEmpty();
  }

  @Test
  void actionsThatNeedARecordSayThatThereIsNone() {
    JavaRDD<Integer> none = numbers(0, 2);
    List<Runnable> actions =
        List.of(
            none::first,
            () -> none.reduce(Integer::sum),
            () -> none.treeReduce(Integer::sum),
            () -> none.max(Comparator.naturalOrder()));
    assertThat(actions)
        .allSatisfy(
            action ->
                assertThatThrownBy(action::run)
                    .isInstanceOf(UnsupportedOperationException.class)
                    .hasMessage("empty collection"));
    assertThat(none.isEmpty()).isTrue();
    assertThat(numbers(1, 5).map(number -> new Object()).isEmpty()).isFalse();
  }

  @Test
  void aZeroThatIsNotNeutralCountsAsOftenAsOnSpark() {
    JavaRDD<Integer> three = sc.parallelize(List.of(1, 2, 3), 20);
    assertThat(numbers(30, 3).fold(100, Integer::sum)).isEqualTo(835);
    assertThat(numbers(30, 3).keyBy(number -> number % 2).foldByKey(100, Integer::sum).collect())
        .containsExactly(pair(0, 510), pair(1, 525));
    assertThat(three.treeAggregate(100, Integer::sum, Integer::sum)).isEqualTo(4506);
    assertThat(three.treeAggregate(100, Integer::sum, Integer::sum, 3, true)).isEqualTo(5006);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void treeReduceGivesTheSameAtAnyDepth(int depth) {
    assertThat(numbers(30, 40).treeReduce(Integer::sum, depth)).isEqualTo(435);
  }

  @Test
  void partialResultsMergeInTheOrderOfTheirPartitions() {
    assertThat(numbers(10, 10).map(String::valueOf).reduce(String::concat)).isEqualTo("0123456789");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 500, Integer.MAX_VALUE})
  void orderedTakesAgreeWithAStableSort(int count) {
    List<Integer> values = new Random(count).ints(300, 0, 1_000).boxed().toList();
    Comparator<Integer> byTens = (Comparator<Integer> & Serializable) (a, b) -> a / 10 - b / 10;
    JavaRDD<Integer> rdd = sc.parallelize(values, 4);
    assertThat(rdd.takeOrdered(count, byTens))
        .isEqualTo(values.stream().sorted(byTens).limit(count).toList());
    assertThat(rdd.top(count))
        .isEqualTo(values.stream().sorted(Comparator.reverseOrder()).limit(count).toList());
  }

  @Test
  void partitionsComeBackOneByOneOrByNumber() {
    LongAccumulator read = sc.sc().longAccumulator();
    JavaRDD<Integer> counted =
        numbers(6, 3)
            .map(
                number -> {
                  read.add(1);
                  return number;
                });
    Iterator<Integer> iterator = counted.toLocalIterator();
    assertThat(iterator.next()).isZero();
    assertThat(read.value()).isEqualTo(2);
    assertThat(iterator).toIterable().containsExactly(1, 2, 3, 4, 5);
    assertThat(Arrays.asList(counted.collectPartitions(new int[] {2, 0, 2})))
        .containsExactly(List.of(4, 5), List.of(0, 1), List.of(4, 5));
    assertThat(counted.iterator(counted.partitions().get(1), null))
        .toIterable()
        .containsExactly(2, 3);
    assertThatThrownBy(() -> counted.collectPartitions(new int[] {3}))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void collectedListsAndMapsCanBeChangedAndUsedInFunctions() {
    List<Integer> list = numbers(3, 2).collect();
    Map<Integer, Long> map = numbers(3, 2).countByValue();
    list.sort(Comparator.reverseOrder());
    map.put(2, 10L);
    assertThat(numbers(3, 2).map(index -> map.get(list.get(index))).collect())
        .containsExactly(10L, 1L, 1L);
    assertThat(sc.parallelizePairs(List.of(pair(1, "first"), pair(1, "last")), 2).collectAsMap())
        .isEqualTo(Map.of(1, "last"));
  }

  @Test
  void lookupReadsOnlyTheKeysPartition() {
    LongAccumulator read = sc.sc().longAccumulator();
    JavaPairRDD<Integer, Integer> pairs =
        numbers(40, 2)
            .keyBy(number -> number % 20)
            .partitionBy(new HashPartitioner(4))
            .mapValues(
                value -> {
                  read.add(1);
                  return value;
                });
    assertThat(pairs.lookup(3)).containsExactly(3, 23);
    assertThat(read.value()).isEqualTo(10);
  }

  @Test
  void asyncActionsGiveTheirResultsAndJobs() throws Exception {
    LongAccumulator sum = sc.sc().longAccumulator();
    JavaRDD<Integer> numbers = numbers(20, 5);
    JavaFutureAction<Long> count = numbers.countAsync();
    assertThat(count.jobIds()).hasSize(1);
    assertThat(count.get()).isEqualTo(20);
    assertThat(count.cancel(true)).isFalse();
    assertThat(numbers.collectAsync().get()).isEqualTo(upTo(20));
    assertThat(numbers.foreachAsync(number -> sum.add(number.longValue())).get()).isNull();
    assertThat(numbers.foreachPartitionAsync(partition -> sum.add(1_000)).get()).isNull();
    assertThat(sum.value()).isEqualTo(5_190);
  }

  @Test
  void everyRoundOfAnAsyncTakeIsInTheCallersGroup() throws Exception {
    sc.setJobGroup("taking", "rounds");
    JavaFutureAction<List<Integer>> taken = numbers(20, 5).takeAsync(10);
    sc.clearJobGroup();
    assertThat(taken.get()).isEqualTo(upTo(10));
    assertThat(taken.jobIds()).hasSize(2);
    assertThat(sc.statusTracker().getJobIdsForGroup("taking")).hasSize(2);
  }

  @Test
  void anAsyncFailureIsASparkExceptionWithTheUsersAsItsCause() {
    JavaRDD<Integer> failing = numbers(2, 2).map(number -> 1 / number);
    for (Future<?> future : List.of(failing.countAsync(), failing.takeAsync(1))) {
      assertThatThrownBy(future::get)
          .isInstanceOf(ExecutionException.class)
          .cause()
          .isInstanceOf(SparkException.class)
          .hasCauseInstanceOf(ArithmeticException.class);
    }
  }
}
