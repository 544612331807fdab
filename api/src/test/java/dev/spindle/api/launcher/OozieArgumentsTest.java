package dev.spindle.api.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OozieArgumentsTest {
  private static final List<Path> JARS =
      List.of(Path.of("/work/app.jar"), Path.of("/work/lib.jar"));

  @Test
  void jarsAmongTheFilesBecomeJarsAndSpindlesOwnAreLeftOut() {
    assertThat(
            translate(
                "--jars mine.jar --files hdfs:/a.jar,hdfs:/b#b.jar,hive-site.xml,hdfs:/spindle-api-1.0.jar,hdfs:/spindle-1.0.tar.gz --verbose app.jar --files x.jar"))
        .isEqualTo(
            "--files hive-site.xml --verbose --jars mine.jar,hdfs:/a.jar,hdfs:/b#b.jar app.jar --files x.jar");
  }

  @Test
  void withoutFilesTheProgramGetsTheJarsOfTheWorkingFolder() {
    assertThat(translate("--master=local hdfs:/flow/app.jar"))
        .isEqualTo("--master local --jars file:///work/lib.jar hdfs:/flow/app.jar");
  }

  @ParameterizedTest
  @CsvSource({
    "spark.driver.extraClassPath=$PWD/*, spark.driver.extraClassPath=",
    "spark.executor.extraClassPath=/opt/x:$PWD/*, spark.executor.extraClassPath=/opt/x",
    "spark.driver.extraJavaOptions=-Da=b -Dlog4j.configuration=spark-log4j.properties, spark.driver.extraJavaOptions=-Da=b",
    "spark.other=$PWD/*, spark.other=$PWD/*"
  })
  void onlyOoziesOwnAdditionsLeaveASetting(String given, String kept) {
    assertThat(OozieArguments.translate(List.of("--conf", given, "app.jar"), List.of()))
        .containsExactly("--conf", kept, "app.jar");
  }

  private static String translate(String line) {
    return String.join(" ", OozieArguments.translate(List.of(line.split(" ", -1)), JARS));
  }
}
