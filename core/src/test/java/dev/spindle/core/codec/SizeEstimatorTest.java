package dev.spindle.core.codec;

import static dev.spindle.core.codec.SizeEstimator.estimate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.spindle.core.codec.UserClassesTest.Holder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The expected sizes are HotSpot's, with compressed references. */
class SizeEstimatorTest {
  @Test
  void smallObjectsAreExact() {
    assertThat(estimate(null)).isZero();
    assertThat(estimate(1L << 40)).isEqualTo(24);
    assertThat(estimate(new double[10])).isEqualTo(96);
    assertThat(estimate("a".repeat(16))).isEqualTo(24 + 32);
    assertThat(estimate("€".repeat(16))).isEqualTo(24 + 48);
  }

  @Test
  void sharedRuntimeObjectsCountAsNothing() {
    Object[] shared = {
      String.class, Thread.currentThread(), getClass().getClassLoader(), TimeUnit.DAYS
    };
    assertThat(estimate(shared)).isEqualTo(estimate(new Object[4]));
  }

  @Test
  void aLongCycleIsCountedOnce() {
    Holder first = new Holder(null, null);
    Holder last = first;
    for (int i = 1; i < 100_000; i++) {
      last = new Holder(null, last);
    }
    first.held = last;
    assertThat(estimate(first)).isEqualTo(24 * 100_000);
  }

  @Test
  void whatAllSampledElementsShareIsCountedOnce() {
    byte[] shared = new byte[1 << 20];
    Holder[] holders = new Holder[100_000];
    Arrays.setAll(holders, i -> new Holder(null, shared));
    assertThat(estimate(holders)).isCloseTo((1 << 20) + 28 * 100_000L, withinPercentage(1));
  }

  @Test
  void theSampleOfAMapSpansAllOfIt() {
    Map<Integer, byte[]> growing = new TreeMap<>();
    for (int i = 0; i < 10_000; i++) {
      growing.put(i, new byte[i / 5]);
    }
    assertThat(estimate(growing)).isCloseTo(10_000L * (40 + 16 + 20 + 1000), withinPercentage(5));
  }
}
