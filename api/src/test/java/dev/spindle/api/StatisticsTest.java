package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class StatisticsTest extends LocalContext {
  private static volatile CountDownLatch lastPartitionMayEnd;

  @Test
  void statisticsKeepTheirPrecisionFarFromZero() {
    JavaDoubleRDD values = sc.parallelizeDoubles(List.of(1e9 + 4, 1e9 + 7, 1e9 + 13, 1e9 + 16), 6);
    assertThat(List.of(values.min(), values.max(), values.sum(), values.mean()))
        .containsExactly(1e9 + 4, 1e9 + 16, 4e9 + 40, 1e9 + 10);
    assertThat(values.variance()).isCloseTo(22.5, within(1e-6));
    assertThat(values.sampleStdev()).isCloseTo(Math.sqrt(30), within(1e-6));
  }

  @Test
  void aBucketHoldsItsLowerBoundAndTheLastAlsoItsUpper() {
    JavaDoubleRDD values =
        sc.parallelizeDoubles(List.of(-0.0, 1.0, 1.5, 4.0, -1.0, 4.1, Double.NaN), 3);
    assertThat(values.histogram(new double[] {0, 1, 4})).containsExactly(1, 3);
    assertThat(values.histogram(new Double[] {0.0, 2.0, 4.0}, true)).containsExactly(3, 1);
    assertThatThrownBy(() -> values.histogram(2)).isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> values.histogram(new double[] {2, 1}))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void evenBucketsSpanTheValues() {
    Tuple2<double[], long[]> histogram = numbers(11, 3).mapToDouble(number -> number).histogram(2);
    assertThat(histogram._1()).containsExactly(0, 5, 10);
    assertThat(histogram._2()).containsExactly(5, 6);
    assertThat(sc.parallelizeDoubles(List.of(3.0, 3.0)).histogram(4)._2()).containsExactly(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, 900, 5_000, 40_000, 200_000})
  void distinctCountsAreWithinThreeStandardErrors(int distinct) {
    JavaRDD<Integer> twice =
        numbers(distinct, 3).flatMap(number -> List.of(number, number).iterator());
    assertThat(twice.countApproxDistinct(0.01)).isCloseTo(distinct, withinPercentage(3));
    assertThat(twice.map(number -> List.of(number / 300, number % 300)).countApproxDistinct(0.01))
        .isCloseTo(distinct, withinPercentage(3));
  }

  @Test
  void smallDistinctCountsByKeyAreExact() {
    assertThat(
            numbers(300, 4)
                .mapToPair(number -> new Tuple2<>(number % 2, number % 2 == 0 ? 0 : number))
                .countApproxDistinctByKey(0.2)
                .collectAsMap())
        .isEqualTo(Map.of(0, 1L, 1, 150L));
  }

  @Test
  void anApproximateActionThatEndsInTimeIsExact() {
    PartialResult<BoundedDouble> count = numbers(10, 2).countApprox(60_000);
    assertThat(count.isInitialValueFinal()).isTrue();
    assertThat(count.initialValue()).isEqualTo(new BoundedDouble(10, 1, 10, 10));
    assertThat(
            numbers(10, 2).mapToDouble(number -> number).meanApprox(60_000).initialValue().mean())
        .isEqualTo(4.5);
    assertThat(
            numbers(10, 2)
                .keyBy(number -> number < 3)
                .countByKeyApprox(60_000)
                .initialValue()
                .get(true)
                .mean())
        .isEqualTo(3);
  }

  @Test
  void anApproximateActionThatIsLateScalesUpWhatIsDone() {
    JavaDoubleRDD ones =
        numbers(400, 4)
            .mapToDouble(
                number -> {
                  if (number == 399) {
                    lastPartitionMayEnd.await();
                  }
                  return 1;
                });
    PartialResult<BoundedDouble> sum;
    long timeout = 50;
    do {
      lastPartitionMayEnd = new CountDownLatch(1);
      sum = ones.sumApprox(timeout *= 2);
      lastPartitionMayEnd.countDown();
      assertThat(sum.getFinalValue()).isEqualTo(new BoundedDouble(400, 1, 400, 400));
    } while (sum.initialValue().confidence() == 0); // No partition was done in time.
    assertThat(sum.isInitialValueFinal()).isFalse();
    assertThat(sum.initialValue().mean()).isCloseTo(400, within(1e-9));
    assertThat(sum.initialValue().low()).isBetween(300.0, 399.0);
    assertThat(sum.initialValue().high()).isBetween(401.0, 500.0);
  }
}
