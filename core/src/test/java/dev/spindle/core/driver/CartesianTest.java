package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.lineage.RDD;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class CartesianTest {
  private static final AtomicInteger COMPUTED = new AtomicInteger();

  @TempDir Path folder;

  @BeforeEach
  void forgetEarlierTests() {
    COMPUTED.set(0);
  }

  private static RDD<Tuple2<Integer, String>> counted(TestDriver test, int count) {
    return test.range(count, 1).map(n -> new Tuple2<>(COMPUTED.getAndIncrement() % count, "n" + n));
  }

  @Test
  void smallImmutableSideIsComputedOnceAndLetGo() {
    try (TestDriver test = new TestDriver(folder, "local")) {
      assertThat(test.collect(test.range(3, 1).cartesian(counted(test, 2))))
          .map(pair -> pair._1() + pair._2()._2())
          .containsExactly("0n0", "0n1", "1n0", "1n1", "2n0", "2n1");
      assertThat(COMPUTED).hasValue(2);
      List<String> outcome =
          test.driver.runJob(
              test.range(3, 1).cartesian(counted(test, 2)),
              (records, task) -> records.count() + " " + task.memory().holders());
      assertThat(outcome).containsExactly("6 []");
    }
  }

  @Test
  void sideThatOutgrowsMemoryIsComputedForEachRecord() {
    try (TestDriver test =
        new TestDriver(folder, "local", "spindle.memory.pool", TestDriver.TINY_POOL)) {
      assertThat(test.count(test.range(3, 1).cartesian(counted(test, 20_000)))).isEqualTo(60_000);
      assertThat(COMPUTED).hasValue(60_000);
    }
  }

  @Test
  void changeToARecordReachesNoOtherPair() {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<Tuple2<Integer, int[]>> boxes = test.range(2, 1).map(n -> new Tuple2<>(n, new int[] {n}));
      assertThat(test.collect(test.range(2, 1).cartesian(boxes).map(pair -> pair._2()._2()[0]++)))
          .containsExactly(0, 1, 0, 1);
    }
  }
}
