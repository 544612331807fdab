package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionIT {
  @TempDir Path folder;

  @Test
  void runsThroughALinkAfterAMoveToAPathWithSpaces() throws Exception {
    Path home = Files.createDirectory(folder.resolve("my spindle"));
    for (String part : List.of("bin", "conf", "lib")) {
      Run.of("cp", "-R", Run.DISTRIBUTION.resolve(part).toString(), home.toString()).exitsWith(0);
    }
    Files.writeString(
        home.resolve("conf/spindle-defaults.conf"),
        "spark.master local\nspark.driver.extraJavaOptions -Dnote=moved");
    Files.writeString(
        home.resolve("conf/log4j2.properties"),
        Files.readString(home.resolve("conf/log4j2.properties.template"))
            .replace("%m%n", "logged%n"));
    Path link = Files.createSymbolicLink(folder.resolve("submit"), home.resolve("bin/yarn-submit"));

    Run run =
        new Run(
                Map.of("LC_ALL", "C"),
                List.of(link.toString(), "--class", "com.example.Echo", Run.PROGRAMS, "é"))
            .exitsWith(0);
    assertThat(run.stdout()).isEqualTo("[é]\nmoved\nmoved\nmoved\n");
    assertThat(run.stderr().lines()).isNotEmpty().allMatch(line -> line.endsWith("logged"));
  }

  @Test
  void printsHelpAndVersion() throws Exception {
    assertThat(Run.of(Run.SUBMIT, "--help").exitsWith(0).stdout()).contains("--executor-memory");
    assertThat(Run.of(Run.SUBMIT, "--version").exitsWith(0).stdout())
        .matches("Spindle [0-9].* version 4[0-9.]+\n");
    assertThat(Run.of(Run.SPINDLE, "--help").exitsWith(0).stdout())
        .contains("check", "sandbox", "settings");
  }

  @Test
  void checksAJar() throws Exception {
    Run.of(Run.SPINDLE, "check", Run.PROGRAMS).exitsWith(0);
  }

  @Test
  void theSettingsPageIsUpToDate() throws Exception {
    assertThat(Run.REPOSITORY.resolve("docs/settings.md"))
        .as("To regenerate: dist/target/spindle/bin/spindle settings > docs/settings.md")
        .hasContent(Run.of(Run.SPINDLE, "settings").exitsWith(0).stdout());
  }

  @Test
  void theSandboxRemovesItsFilesWhenInterrupted() throws Exception {
    try (Run sandbox = Run.of(Run.SPINDLE, "sandbox")) {
      Await.until(
          "it is up", () -> sandbox.stdout().endsWith("\n") || !sandbox.process().isAlive());
      Path settings = Path.of(sandbox.stdout().strip().replace("export HADOOP_CONF_DIR=", ""));
      assertThat(settings.resolve("yarn-site.xml")).as(sandbox.stderr()).exists();

      sandbox.process().destroy();
      sandbox.exitsWith(143);
      assertThat(settings.getParent()).doesNotExist();
    }
  }

  @Test
  void quickstartShowsTheCommonestWords() throws Exception {
    Path input = Files.writeString(folder.resolve("my words.txt"), "b a b\nc b a\n");
    Run run =
        Run.of(Run.REPOSITORY.resolve("quickstart").toString(), input.toString()).exitsWith(0);
    assertThat(run.stdout().lines().skip(1).map(String::strip))
        .containsExactly("3  b", "2  a", "1  c");
  }
}
