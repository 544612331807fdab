package dev.spindle.yarn.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.settings.Settings;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.Resource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmPlanTest {
  @ParameterizedTest
  @CsvSource({
    "1g, spark.app.name, any, 1408",
    "10g, spark.app.name, any, 11264",
    "10g, spark.executor.memoryOverheadFactor, 0.5, 15360",
    "1g, spark.executor.memoryOverhead, 100, 1124",
    "1g, spark.yarn.executor.memoryOverhead, 2g, 3072"
  })
  void addsOverheadToTheHeap(String heap, String key, String value, long megabytes) {
    Settings settings = new Settings(Map.of("spark.executor.memory", heap, key, value));
    assertThat(JvmPlan.executor(settings).size().megabytes()).isEqualTo(megabytes);
  }

  @Test
  void leavesVariablesInPathsToTheNodesShell() {
    Settings settings =
        new Settings(
            Map.of(
                "spark.executor.extraClassPath", "{{PWD}}/*,$HBASE/conf",
                "spark.executor.extraLibraryPath", "/first",
                "spark.executorEnv.LD_LIBRARY_PATH", "/second"));
    assertThat(JvmPlan.executor(settings).environment())
        .containsEntry(ContainerEnvironment.CLASS_PATH, "${PWD}/*:$HBASE/conf:.")
        .containsEntry("LD_LIBRARY_PATH", "/first:/second");
  }

  @Test
  void refusesAVariableThatALaunchScriptCouldNotSet() {
    assertThatThrownBy(() -> JvmPlan.executor(new Settings(Map.of("spark.executorEnv.A B", "c"))))
        .hasMessageContaining("'A B'");
  }

  @Test
  void makesRoomForTheOffHeapCache() {
    Settings settings =
        new Settings(
            Map.of("spark.memory.offHeap.enabled", "true", "spark.memory.offHeap.size", "1g"));
    assertThat(JvmPlan.executor(settings).size().megabytes()).isEqualTo(1024 + 1024 + 384);
  }

  @Test
  void refusesWhatTheClusterWouldNeverGrant() {
    JvmPlan plan = JvmPlan.driver(new Settings(Map.of("spark.driver.cores", "4")));
    plan.checkFits(Resource.newInstance(1408, 4));

    assertThatThrownBy(() -> plan.checkFits(Resource.newInstance(1407, 4)))
        .hasMessageContainingAll("1.0 GiB of heap", "384.0 MiB of overhead", "--driver-memory");
    assertThatThrownBy(() -> plan.checkFits(Resource.newInstance(1408, 3)))
        .hasMessageContainingAll("4 cores", "at most 3", "--driver-cores");
  }
}
