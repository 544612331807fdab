package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.lineage.RDD;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that ask too much of a real, small heap, each in a JVM of its own. */
class SmallHeapTest {
  /** Any OutOfMemoryError ends the JVM, so a message shows that none was needed. */
  private static final String NO_OUT_OF_MEMORY_ERROR = "-XX:+ExitOnOutOfMemoryError";

  @TempDir Path folder;

  /** The other JVM, which prints how each scenario ended. */
  public static void main(String[] args) {
    try (TestDriver test =
        new TestDriver(Path.of(args[0]), "local", "spindle.memory.thrashTimeout", "1s")) {
      for (String scenario : args[1].split(",", -1)) {
        try {
          System.out.println(scenario + ": " + test.driver.collect(records(test, scenario)).size());
        } catch (JobFailedException e) {
          System.out.println(scenario + ": " + e.getMessage().replace('\n', ' '));
        }
      }
    }
  }

  private static RDD<?> records(TestDriver test, String scenario) {
    return switch (scenario) {
      case "bytes" -> test.range(1_000_000, 4).map(n -> new byte[10_000]);
      case "objects" -> test.range(3_000_000, 4).map(n -> Integer.toString(n));
      case "fitting" -> test.range(4_000, 4).map(n -> new byte[10_000]);
      case "record" -> test.range(1, 1).map(n -> new byte[200 << 20]);
      case "encoding" -> test.range(1, 1).map(n -> new byte[50 << 20]);
      default -> test.range(1, 1).map(n -> allocateForEver());
    };
  }

  private static int allocateForEver() {
    List<long[]> held = new ArrayList<>();
    IntStream.range(0, 500_000).forEach(n -> held.add(new long[4]));
    while (true) {
      try {
        held.add(new long[1 << 30]);
      } catch (OutOfMemoryError ignored) {
        // This is the fault under test.
      }
    }
  }

  private List<String> run(String scenarios, String... options) throws Exception {
    return SmallJvm.run(SmallHeapTest.class, folder, scenarios, options).output();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseParallelGC", "-XX:+UseG1GC"})
  void collectTooLargeForTheHeapIsRefusedBeforeMemoryRunsOut(String collector) throws Exception {
    List<String> endings = run("bytes,objects,fitting", collector, NO_OUT_OF_MEMORY_ERROR);

    assertThat(endings).hasSize(3).endsWith("fitting: 4000");
    assertThat(endings.subList(0, 2))
        .allSatisfy(
            ending ->
                assertThat(ending)
                    .contains("collect at SmallHeapTest.java", "driver's heap", "--driver-memory"));
  }

  @Test
  void recordTooLargeForTheHeapNamesTheStepAndTheSetting() throws Exception {
    List<String> endings = run("record,encoding,fitting", "-XX:+UseParallelGC");

    assertThat(endings).hasSize(3).endsWith("fitting: 4000");
    assertThat(endings.subList(0, 2))
        .allSatisfy(
            ending ->
                assertThat(ending)
                    .contains(
                        "collect at SmallHeapTest.java", "--executor-memory", "single records")
                    .doesNotContain("$$Lambda"));
  }

  @Test
  void taskThatCatchesEveryOutOfMemoryErrorFailsItsJob() throws Exception {
    assertThat(run("thrash", "-XX:+UseParallelGC"))
        .singleElement()
        .asString()
        .contains("collect garbage", "--driver-memory");
  }
}
