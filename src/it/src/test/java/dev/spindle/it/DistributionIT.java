package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionIT {
  private static final String SPARK_SUBMIT =
      Run.DISTRIBUTION.resolve("spark/bin/spark-submit").toString();

  @TempDir Path folder;

  @Test
  void underSparksNameReadsSparksSettingsAndSurvivesALocaleThatIsNotInstalled() throws Exception {
    Files.writeString(
        folder.resolve("spark-defaults.conf"),
        "spark.master local\nspark.task.maxFailures 2\nspark.locality.wiat 0");
    Files.writeString(folder.resolve("spark-env.sh"), "SITE=here");

    Run run =
        new Run(
                Map.of("SPARK_CONF_DIR", folder.toString(), "LC_ALL", "xx_XX.UTF-8"),
                List.of(
                    SPARK_SUBMIT,
                    "--class",
                    "com.example.Probes",
                    Run.PROGRAMS,
                    "env:SITE",
                    "env:é"))
            .exitsWith(0);
    assertThat(run.stdout()).contains("driver env:SITE=here", "driver env:é=null");
    assertThat(run.stderr())
        .contains("no effect on Spindle: spark.locality.wiat (did you mean spark.locality.wait?).");
  }

  @Test
  void theTarballCountsWordsFromAPathWithASpace() throws Exception {
    String tarball = System.getProperty("tarball", "");
    assumeTrue(Files.isRegularFile(Path.of(tarball)), "-Dquick builds no tarball.");
    Path home = Files.createDirectory(folder.resolve("my spindle"));
    Run.of("tar", "-xzf", tarball, "-C", home.toString(), "--strip-components=1").exitsWith(0);
    Path input = Files.writeString(folder.resolve("in"), "b a b");

    Run.of(
            home + "/spark/bin/spark-submit",
            "--master",
            "local",
            "--class",
            "dev.spindle.examples.WordCount",
            home + "/examples/spindle-examples.jar",
            input.toString(),
            folder + "/out")
        .exitsWith(0);
    assertThat(Files.readAllLines(folder.resolve("out/part-00000")))
        .containsExactlyInAnyOrder("a\t1", "b\t2");
  }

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
    // As Livy reads it.
    String version = Run.of(SPARK_SUBMIT, "--version").exitsWith(0).stdout();
    assertThat(version.substring(version.indexOf("version ")))
        .matches("version 4[0-9.]+\nScala version 2.13, Java .*\n");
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
  void quickstartShowsTheCommonestWords() throws Exception {
    Path input = Files.writeString(folder.resolve("my words.txt"), "b a b\nc b a\n");
    Run run =
        Run.of(Run.REPOSITORY.resolve("quickstart").toString(), input.toString()).exitsWith(0);
    assertThat(run.stdout().lines().skip(1).map(String::strip))
        .containsExactly("3  b", "2  a", "1  c");
  }
}
