package dev.spindle.yarn.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.scheduler.SchedulerSettings;
import dev.spindle.yarn.files.ProgramFiles;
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

  /** Goes as far as the driver's JVM does before it starts the program. */
  private Program build(String... args) {
    SettingsCheck check = new SettingsCheck(() -> List.of(SchedulerSettings.class));
    try {
      Program asked =
          new ProgramBuilder(folder, check, warnings::add).build(new SubmitOptions(args));
      return ProgramFiles.resolve(Program.fromBytes(asked.toBytes()), folder.resolve("packages"));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void runsTheManifestsClassOnYarnInClientModeByDefault() {
    Program program = build(jar);
    assertThat(program.mainClass()).isEqualTo("com.example.Main");
    assertThat(program.settings().asMap())
        .containsEntry("spark.master", "yarn")
        .containsEntry("spark.submit.deployMode", "client")
        .containsEntry("spark.app.name", "com.example.Main");
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "spark.submit.deployMode client, --master=yarn-cluster",
    "spark.master yarn-client, --deploy-mode=cluster"
  })
  void theCommandLinesModeWinsHoweverEitherIsSpelled(String defaults, String flag)
      throws IOException {
    Files.writeString(folder.resolve("spark-defaults.conf"), defaults);

    assertThat(build(flag, jar).settings().asMap())
        .containsEntry("spark.master", "yarn")
        .containsEntry("spark.submit.deployMode", "cluster");
  }

  @Test
  void warnsOfJavaOptionsThatAreGone() {
    build("--driver-java-options", "-XX:MaxPermSize=1g -Da=b", jar);

    assertThat(warnings).singleElement().asString().endsWith("left out: -XX:MaxPermSize=1g");
  }

  @Test
  void takesValuesThatLookLikeFlags() {
    assertThat(
            build("--name", "--verbose", "--driver-java-options", "-verbose:gc -Da=${b}", jar)
                .settings()
                .asMap())
        .containsEntry("spark.app.name", "--verbose")
        .containsEntry("spark.driver.extraJavaOptions", "-verbose:gc -Da=${b}");
  }

  @Test
  void warnsOnceOfAllSettingsWithoutEffectAndSuggestsTheNearest() {
    Program program =
        build(
            "-c",
            "spark.executor.memmory=1g",
            "-c",
            "spark.task.maxfailures=2",
            "-c",
            "executor.cores=2",
            "-c",
            "spark.akka.frameSize=1",
            "-c",
            "spark.locality.wait=1s",
            "-c",
            "spark.hadoop.a=b",
            "-c",
            "spark.yarn.jar=null",
            "--total-executor-cores",
            "4",
            "--supervise",
            jar);
    assertThat(warnings)
        .containsExactly(
            "These settings have no effect on Spindle: executor.cores (did you mean spark.executor.cores?),"
                + " spark.akka.frameSize, spark.cores.max, spark.driver.supervise,"
                + " spark.executor.memmory (did you mean spark.executor.memory?),"
                + " spark.task.maxfailures (did you mean spark.task.maxFailures?).");
    assertThat(program.settings().asMap()).containsEntry("spark.akka.frameSize", "1");
  }

  @Test
  void anOldNameOnTheCommandLineWinsOverTheNewOneInTheDefaults() throws IOException {
    Files.writeString(folder.resolve("spark-defaults.conf"), "spark.executor.maxNumFailures 3");
    assertThat(build("-c", "spark.yarn.max.executor.failures=9", jar).settings().asMap())
        .containsEntry("spark.executor.maxNumFailures", "9");
  }

  @Test
  void layersPropertiesFilesOverTheDefaultsOnRequest() throws IOException {
    Files.writeString(folder.resolve("spark-defaults.conf"), "spark.a 1\nspark.b 1");
    Path file = Files.writeString(folder.resolve("job.conf"), "spark.b 2\nspark.c 2");
    Path extra = Files.writeString(folder.resolve("extra.conf"), "spark.c 3");
    Program program =
        build(
            "--extra-properties-file=" + extra,
            "--properties-file=" + file,
            "--load-spark-defaults",
            jar);
    assertThat(program.settings().asMap())
        .containsAllEntriesOf(Map.of("spark.a", "1", "spark.b", "2", "spark.c", "3"));
  }

  @Test
  void needsNoApplicationJarIfTheClassIsNamed() {
    assertThat(build("--class", "A", "--jars", jar, "spark-internal").jars())
        .containsExactly(Path.of(jar));
  }

  @Test
  void leavesYarnsFilesOutOfALocalRun() {
    Program program =
        build("--master", "local", "-c", "spark.yarn.dist.jars=hdfs:///site.jar", jar);
    assertThat(program.jars()).containsExactly(Path.of(jar));
  }

  @Test
  void fetchesNothingInClusterMode() {
    Program program = build("--deploy-mode", "cluster", "--class", "A", "local:/opt/app.jar");
    assertThat(program.jars()).isEmpty();
    assertThat(program.settings().asMap())
        .containsEntry("spark.yarn.dist.jars", "local:/opt/app.jar");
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
        "--conf spark.task.maxFailures=0 | spark.task.maxFailures is '0'",
        "--master spark://host:7077 | cannot use the master spark://host:7077",
        "--py-files a.zip | cannot take --py-files",
        "--remote sc://host | no Spark Connect",
        "--files absent.txt | absent.txt does not exist",
        "--files absent*.txt | No file matches",
        "--files file://tmp/a.txt | names the host 'tmp'",
        "--archives pom.xml | pom.xml cannot be unpacked",
        "--files pom.xml#a,../pom.xml#a | would both be named a",
        "--files pom.xml#a$b | cannot be named 'a$b'",
        "--files pom.xml#.. | cannot be named '..'",
        "--files pom.xml#tmp | cannot be named 'tmp'",
        "--packages a:b:1 | which this installation lacks",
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

  @ParameterizedTest
  @CsvSource({"job.py, Java programs only", "job.R, Java programs only", "job.txt, is not a jar"})
  void refusesAProgramThatIsNotAJar(String name, String message) throws IOException {
    Path script = Files.writeString(folder.resolve(name), "print(1)");
    assertThatThrownBy(() -> build("--class", "A", script.toString()))
        .hasMessageContainingAll(name, message);
  }
}
