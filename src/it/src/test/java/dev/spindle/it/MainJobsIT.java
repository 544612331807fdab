package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Sandbox.Shared.class)
class MainJobsIT {
  private static final int FILES = 6;
  private static final int LINES_PER_FILE = 10_000;

  private final Sandbox sandbox;

  MainJobsIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Test
  void countsWordsInClientMode() throws Exception {
    String folder = "/word count";
    List<String> input = writeInput(folder);
    Map<String, Integer> counts = new HashMap<>();
    input.stream()
        .flatMap(line -> Arrays.stream(line.split(" ")))
        .forEach(word -> counts.merge(word, 1, Integer::sum));

    List<String> output = runExample("client", "WordCount", folder);
    assertThat(output.stream().sorted().toList())
        .isEqualTo(
            counts.entrySet().stream()
                .map(entry -> entry.getKey() + "\t" + entry.getValue())
                .sorted()
                .toList());
  }

  @Test
  void sortsLinesInClusterMode() throws Exception {
    String folder = "/line sort";
    List<String> input = writeInput(folder);
    Comparator<String> byKey = Comparator.comparing(line -> line.substring(0, 10));
    assertThat(runExample("cluster", "Sort", folder))
        .isEqualTo(input.stream().sorted(byKey).toList());
  }

  private List<String> writeInput(String folder) throws IOException {
    Random random = new Random(folder.hashCode());
    List<String> all = new ArrayList<>();
    for (int file = 0; file < FILES; file++) {
      List<String> lines = Stream.generate(() -> line(random)).limit(LINES_PER_FILE).toList();
      sandbox.write(folder + "/in/" + file, lines);
      all.addAll(lines);
    }
    return all;
  }

  private static String line(Random random) {
    return random
        .ints(8, 0, 20_000)
        .mapToObj(number -> Integer.toString(number, 36) + (number % 7 == 0 ? "é" : ""))
        .collect(Collectors.joining(" "));
  }

  private List<String> runExample(String mode, String name, String folder) throws Exception {
    // Where the build made class archives, a JVM that cannot use its own must refuse to start.
    String sharing =
        Files.exists(Run.DISTRIBUTION.resolve("lib/containers.jsa")) ? "-Xshare:on" : "";
    Run run =
        sandbox
            .submit(
                mode,
                "--num-executors=2",
                "--executor-cores=1",
                "--driver-java-options=" + sharing,
                "--conf=spark.executor.extraJavaOptions=" + sharing,
                "--class=dev.spindle.examples." + name,
                Run.EXAMPLES,
                "hdfs://" + folder + "/in",
                "hdfs://" + folder + "/out")
            .exitsWith(0);

    assertThat(sandbox.finalStatus(run)).isEqualTo(FinalApplicationStatus.SUCCEEDED);
    assertThat(sandbox.report(run).getApplicationType()).isEqualTo("SPARK");
    assertThat(run.stdout()).isEmpty();
    assertThat(sandbox.driverOutput(mode, run, "stderr"))
        .containsPattern("\\([0-9.]+ [KM]iB between nodes\\)")
        .doesNotContain("WARN ", "ERROR ");
    assertThat(sandbox.list(".spindle/runtime")).hasSize(1);
    assertThat(sandbox.hdfs.getFileStatus(Sandbox.path(".spindle")).getPermission())
        .hasToString("rwx------");
    return sandbox.readParts(folder + "/out");
  }
}
