package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.task.RunningTask;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

class RandomPipelinesTest {
  @Test
  void agreeWithPlainCollections() {
    try (JavaSparkContext sc = Fixtures.open("local[2]")) {
      LongStream.range(0, 400).forEach(seed -> new RandomPipeline(sc, seed, 200).run());
    }
  }

  @Test
  void agreeWithPlainCollectionsWhenMemoryIsScarce() {
    try (JavaSparkContext sc =
        Fixtures.open(
            "local[2]", "spindle.memory.pool", "400k", "spark.shuffle.compress", "true")) {
      long spilled =
          sc.parallelize(Fixtures.upTo(10_000), 1)
              .groupBy(number -> "key" + number)
              .map(group -> RunningTask.current().metrics().get(Metric.SPILLED_BYTES))
              .first();
      assertThat(spilled).as("what inputs of this size spill").isPositive();
      LongStream.range(1_000, 1_040).forEach(seed -> new RandomPipeline(sc, seed, 20_000).run());
    }
  }
}
