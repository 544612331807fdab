package dev.spindle.api;

import static dev.spindle.api.Fixtures.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class SamplingTest extends LocalContext {
  /** The expected records are those that Spark 4.3.0 gave. */
  @Test
  void aSampleWithoutASeedIsTheSameWhenItIsComputedAgain() {
    JavaRDD<Integer> sample = numbers(1_000, 3).sample(false, 0.5);
    List<Integer> first = sample.collect();

    assertThat(sample.collect()).isEqualTo(first);
    assertThat(numbers(1_000, 3).sample(false, 0.5).collect()).isNotEqualTo(first);
  }

  @Test
  void aSeedPicksTheRecordsThatItPicksOnSpark() {
    JavaRDD<Integer> numbers = numbers(30, 3);
    assertThat(numbers.sample(false, 0.2, 7).collect()).containsExactly(12);
    assertThat(numbers.sample(false, 0.6, 7).collect())
        .containsExactly(0, 1, 3, 4, 5, 7, 11, 13, 14, 15, 16, 17, 18, 19, 20, 23, 25, 27, 28, 29);
    assertThat(numbers.sample(true, 0.3, 7).collect()).containsExactly(7, 11, 17, 28, 28, 29);
    assertThat(numbers.sample(true, 0.7, 7).collect())
        .containsExactly(
            0, 3, 5, 6, 6, 7, 8, 8, 9, 9, 10, 10, 10, 11, 12, 14, 15, 15, 19, 19, 20, 20, 21, 24,
            26, 26, 28);
    assertThat(numbers.randomSplit(new double[] {1, 2}, 7)[0].collect())
        .containsExactly(0, 6, 8, 12, 17, 22, 23, 28, 29);
    assertThat(numbers.takeSample(false, 5, 7)).containsExactly(21, 26, 18, 3, 4);
    assertThat(numbers.takeSample(true, 5, 7)).containsExactly(12, 5, 26, 19, 11);
    assertThat(numbers(3_000, 3).takeSample(false, 5, 7))
        .containsExactly(163, 2250, 522, 1815, 2659);
    JavaPairRDD<Integer, Integer> byParity = numbers.keyBy(number -> number % 2);
    assertThat(byParity.sampleByKey(false, Map.of(0, 0.2, 1, 0.5), 7).values().collect())
        .containsExactly(1, 8, 13, 15, 17, 21, 22, 23, 28, 29);
    assertThat(byParity.sampleByKey(true, Map.of(0, 0.2, 1, 0.5), 7).values().collect())
        .containsExactly(7, 18, 19, 20, 21, 24, 25, 25);
  }

  @ParameterizedTest
  @CsvSource({
    "false,0",
    "false,0.05",
    "false,0.7",
    "false,1",
    "true,0",
    "true,0.05",
    "true,0.7",
    "true,3"
  })
  void aSampleHasAboutItsFraction(boolean withReplacement, double fraction) {
    assertThat((double) numbers(100_000, 3).sample(withReplacement, fraction, 1).count())
        .isCloseTo(100_000 * fraction, withinPercentage(5));
  }

  @Test
  void aSplitGivesEachRecordToOnePart() {
    assertThat(sc.union(numbers(1_000, 3).randomSplit(new double[] {1, 0, 2, 7})).collect())
        .containsExactlyInAnyOrderElementsOf(upTo(1_000));
  }

  @Test
  void takeSampleGivesAsManyAsItCan() {
    assertThat(numbers(10, 3).takeSample(false, 20)).containsExactlyInAnyOrderElementsOf(upTo(10));
    assertThat(numbers(10, 3).takeSample(true, 20)).hasSize(20);
    assertThat(numbers(0, 3).takeSample(true, 20)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anExactSampleHasEachKeysShareSpreadOverItsRecords(boolean withReplacement) {
    JavaPairRDD<Integer, Integer> sample =
        numbers(30_003, 7)
            .keyBy(number -> number % 3)
            .sampleByKeyExact(withReplacement, Map.of(0, 0.0, 1, 0.25, 2, 1.0), 5);
    assertThat(sample.countByKey()).isEqualTo(Map.of(1, 2_501L, 2, 10_001L));
    assertThat(sample.filter(row -> row._1() == 1).mapToDouble(Tuple2::_2).histogram(5)._2())
        .hasSize(5)
        .satisfies(
            counts ->
                assertThat(Arrays.stream(counts).boxed())
                    .allMatch(count -> count > 420 && count < 580));
    assertThat(sample.distinct().count() < sample.count()).isEqualTo(withReplacement);
  }

  @Test
  void badFractionsAndWeightsAreRefused() {
    JavaRDD<Integer> numbers = numbers(4, 2);
    assertThatThrownBy(() -> numbers.sample(false, 1.5)).hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> numbers.sample(true, Double.NaN)).hasMessageContaining("0 or more");
    assertThatThrownBy(() -> numbers.randomSplit(new double[] {1, -1, 1}))
        .hasMessageContaining("negative");
    assertThatThrownBy(
            () -> numbers.keyBy(number -> number).sampleByKey(false, Map.of(0, 1.0)).count())
        .hasMessageContaining("has no fraction");
  }
}
