package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The sandbox's nodes check physical and virtual memory, as YARN does by default. */
@ExtendWith(Sandbox.Shared.class)
class ContainerMemoryIT {
  private static final long CONTAINER_KIB = (512 + 384) * 1024;
  private static final double VIRTUAL_RATIO = 2.1;

  private final Sandbox sandbox;

  ContainerMemoryIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Test
  void aSpillingSortFitsSmallExecutorsAtEveryMoment() throws Exception {
    Run run = submit("SortsMoreThanFits", "--num-executors=2").exitsWith(0);

    assertThat(run.stderr()).contains("spilled").doesNotContain("was lost");
    List<long[]> partitions =
        run.stdout()
            .lines()
            .map(line -> Arrays.stream(line.split(" ")).mapToLong(Long::parseLong).toArray())
            .toList();
    assertThat(partitions.stream().mapToLong(figures -> figures[0]).sum()).isEqualTo(4_000_000);
    for (long[] figures : partitions) {
      assertThat(figures[1]).as("physical peak").isLessThan(CONTAINER_KIB);
      assertThat(figures[2]).as("virtual peak").isLessThan((long) (CONTAINER_KIB * VIRTUAL_RATIO));
    }
  }

  @Test
  void aContainerKilledForMemoryNamesTheLimitAndTheNumbers() throws Exception {
    Run run = submit("TouchesNativeMemory", "--num-executors=1").exitsWith(1);

    assertThat(run.stderr())
        .containsPattern("limit of (physical|virtual) memory")
        .containsPattern(
            "[0-9.]+ [MG]B of 896 MB physical memory used; [0-9.]+ GB of 1.8 GB virtual")
        .contains("spark.executor.memoryOverhead");
  }

  private Run submit(String program, String executors) throws IOException {
    return sandbox.submit(
        "client",
        executors,
        "--executor-memory=512m",
        "--conf=spark.executor.maxNumFailures=1",
        "--class=com.example." + program,
        Run.PROGRAMS);
  }
}
