package dev.spindle.yarn.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureReportTest {
  @TempDir Path folder;

  @Test
  void showsAStackOnlyWhereTheMessageIsNotEnough() {
    assertThat(FailureReport.of(new SpindleException("Do this."), false))
        .isEqualTo("Error: Do this.");
    assertThat(FailureReport.of(new SpindleException("Do this."), true)).contains("\tat ");
    assertThat(FailureReport.of(new IllegalStateException("Oops"), false))
        .startsWith("Exception in thread \"main\" java.lang.IllegalStateException: Oops")
        .contains("\tat ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "org.apache.spark | Api.method(1, null) | org.apache.spark.Api.method(int, java.lang.String)",
        "org.apache.spark | Api.field++ | org.apache.spark.Api.field",
        "scala | new Api.Gone() | scala.Api$Gone"
      })
  void namesTheMissingMember(String owner, String use, String member) throws Exception {
    assertThat(missing(owner, use)).contains(member);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Api.method(1, null)", "Api.field++", "new Api.Gone()"})
  void leavesOtherLibrariesErrorsAlone(String use) throws Exception {
    assertThat(missing("com.other", use)).isEmpty();
  }

  @Test
  void pointsToThePageOfDifferences() {
    Throwable inTask =
        new SpindleException("A task failed.", new NoClassDefFoundError("scala/Gone"));
    assertThat(FailureReport.of(inTask, false))
        .contains("uses scala.Gone", "docs/moving-from-spark.md", "not its Scala API");
  }

  @Test
  void pointsToJarsForALibrarysClassButNotForAFailedInitializer() {
    Throwable inTask =
        new SpindleException("A task failed.", new NoClassDefFoundError("org/postgresql/Driver"));
    assertThat(FailureReport.of(inTask, false)).contains("class org.postgresql.Driver", "--jars");
    assertThat(FailureReport.of(new NoClassDefFoundError("Could not initialize class a.B"), false))
        .doesNotContain("--jars");
  }

  /** Compiles a program against a full class, and runs it against an empty one. */
  private Optional<String> missing(String owner, String use) throws Exception {
    String api = "package " + owner + "; public class Api { %s }";
    compile(
        "Api",
        api.formatted(
            "public static int field; public static class Gone {} public static void method(int a, String b) {}"));
    compile(
        "User",
        "import %s.Api; public class User { public static void run() { %s; } }"
            .formatted(owner, use));
    Files.delete(folder.resolve(owner.replace('.', '/')).resolve("Api$Gone.class"));
    compile("Api", api.formatted(""));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      Throwable failure =
          catchThrowable(() -> loader.loadClass("User").getMethod("run").invoke(null));
      assertThat(failure).hasCauseInstanceOf(LinkageError.class);
      return MissingApi.behind(failure, loader);
    }
  }

  private void compile(String name, String source) throws IOException {
    String file = Files.writeString(folder.resolve(name + ".java"), source).toString();
    String classes = folder.toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-cp", classes, "-d", classes, file))
        .isZero();
  }
}
