package dev.spindle.yarn.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import dev.spindle.yarn.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramBuilderTest {
  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();
  private String jar;

  @BeforeEach
  void writeJar() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", "com.example.Main");
    jar = folder.resolve("my app.jar").toString();
    new JarOutputStream(Files.newOutputStream(Path.of(jar)), manifest).close();
  }

  private Program build(String... args) {
    return new ProgramBuilder(folder, warnings::add).build(new SubmitOptions(args));
  }

  @Test
  void runsTheManifestsClassOnYarnInClientModeByDefault() {
    Program program = build(jar);
    assertThat(program.mainClass()).isEqualTo("com.example.Main");
    assertThat(program.settings().asMap())
        .isEqualTo(
            Map.of(
                "spark.master",
                "yarn",
                "spark.submit.deployMode",
                "client",
                "spark.app.name",
                "com.example.Main"));
  }

  @Test
  void everythingAfterTheJarIsTheProgramsAndSurvivesTheHandOver() throws IOException {
    List<String> arguments =
        List.of("--", "--conf", "a=b", "", "@file", "-h", "\"é\"\n", "--", "x".repeat(70_000));
    Program program =
        build(
            Stream.concat(Stream.of("--class=Other", jar), arguments.stream())
                .toArray(String[]::new));

    Program received = Program.fromBytes(program.toBytes());
    assertThat(received.arguments()).isEqualTo(arguments);
    assertThat(received.mainClass()).isEqualTo("Other");
    assertThat(received.jars()).containsExactly(Path.of(jar));
    assertThat(received.settings().asMap()).isEqualTo(program.settings().asMap());
  }

  @Test
  void flagsWinOverConfWhichWinsOverFiles() throws IOException {
    Files.writeString(
        folder.resolve("spark-defaults.conf"), "\uFEFFspark.a 1 \nspark.b=1\nspark.c 1\nother 1");
    Files.writeString(folder.resolve("spindle-defaults.conf"), "spark.b é\nspark.c 2");

    Program program =
        build(
            "--queue",
            "old",
            "--queue=flag",
            "-c",
            "spark.yarn.queue=conf",
            "--conf",
            "spark.c=x=y,z",
            jar);
    assertThat(program.settings().asMap())
        .containsAllEntriesOf(
            Map.of("spark.a", "1", "spark.b", "é", "spark.c", "x=y,z", "spark.yarn.queue", "flag"))
        .doesNotContainKey("other");
    assertThat(warnings).singleElement().asString().contains("other");
  }

  @Test
  void aPropertiesFileReplacesTheDefaults() throws IOException {
    Files.writeString(folder.resolve("spindle-defaults.conf"), "spark.a 1");
    Path file = Files.writeString(folder.resolve("job.conf"), "spark.b 2");
    assertThat(build("--properties-file", file.toString(), jar).settings().asMap())
        .containsEntry("spark.b", "2")
        .doesNotContainKey("spark.a");
  }

  @Test
  void takesTheOldMastersThatNameAMode() {
    assertThat(build("--master", "yarn-cluster", jar).settings().asMap())
        .containsEntry("spark.master", "yarn")
        .containsEntry("spark.submit.deployMode", "cluster");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--executor-memory 2q | spark.executor.memory is '2q'",
        "--num-executors 0 | spark.executor.instances is '0'",
        "--deploy-mode server | spark.submit.deployMode is 'server'",
        "--conf spark.driver.cores=many | spark.driver.cores is 'many'",
        "--conf novalue | KEY=VALUE",
        "--master local --deploy-mode cluster | does not go with --master local",
        "--master yarn-client --deploy-mode cluster | does not go with --master yarn-client",
        "--files a.txt | does not support --files",
        "--packages=a:b:1 | does not support --packages",
        "--supervise | does not support --supervise",
        "--deploy-mode cluster --conf spark.files=a.txt | spark.files in cluster mode",
        "--conf spark.archives=a.zip | does not support the setting spark.archives",
        "--jars hdfs:///lib.jar | only from this machine",
        "--jars absent.jar | absent.jar does not exist",
        "--properties-file absent.conf | absent.conf does not exist",
        "--mastr yarn | Unknown option"
      })
  void refusesNamingTheCause(String options, String message) {
    String[] args =
        Stream.concat(Arrays.stream(options.split(" ")), Stream.of(jar)).toArray(String[]::new);
    assertThatThrownBy(() -> build(args))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesAProgramThatIsNotAJar() throws IOException {
    Path script = Files.writeString(folder.resolve("job.py"), "print(1)");
    assertThatThrownBy(() -> build(script.toString()))
        .hasMessageContainingAll("job.py is not a jar", "Java programs only");
  }
}
