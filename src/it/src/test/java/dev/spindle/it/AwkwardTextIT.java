package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Sandbox.Shared.class)
class AwkwardTextIT {
  private static final List<String> ARGUMENTS =
      List.of(
          "",
          "two  words",
          "--conf",
          "--",
          "'\"\\",
          "$HOME `id` $(id)",
          "{\"a\":{\"b\":{{1}}}}",
          "<LOG_DIR>",
          "a\nb",
          "é日本",
          "*",
          "@file");
  private static final String NOTE = "$HOME `id` {{PWD}} \"é\" \\ ; *";

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void reachesTheDriverAndTheExecutorsOfTwoContexts(
      String mode, Sandbox sandbox, @TempDir Path folder) throws Exception {
    Path jar = Files.copy(Path.of(Run.PROGRAMS), folder.resolve("my $app, \"é\": 100%.jar"));
    String option = "'-Dnote=" + NOTE + "'";
    List<String> words =
        new ArrayList<>(
            List.of(
                "--num-executors",
                "1",
                "--name",
                NOTE,
                "--driver-java-options",
                option,
                "--conf",
                "spark.executor.extraJavaOptions=" + option,
                "--class",
                "com.example.Echo",
                jar.toString()));
    words.addAll(ARGUMENTS);

    Run run = sandbox.submit(mode, words.toArray(String[]::new)).exitsWith(0);
    assertThat(sandbox.driverOutput(mode, run, "stdout"))
        .isEqualTo(ARGUMENTS + "\n" + (NOTE + "\n").repeat(3));
    assertThat(sandbox.report(run).getName()).isEqualTo(NOTE);
  }
}
