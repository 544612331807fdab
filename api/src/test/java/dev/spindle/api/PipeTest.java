package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

class PipeTest extends LocalContext {
  @Test
  void moreLinesThanAnyBufferHoldsPassThrough() {
    JavaRDD<String> lines = numbers(200_000, 2).map(number -> "é" + number);
    assertThat(lines.pipe("cat").collect()).isEqualTo(lines.collect());
    assertThat(lines.pipe(" wc  -l ").map(String::strip).collect())
        .containsExactly("100000", "100000");
  }

  @Test
  void theInputIsComputedOnTheTasksOwnThread() {
    assertThat(numbers(2, 2).map(number -> TaskContext.get().partitionId()).pipe("cat").collect())
        .containsExactly("0", "1");
  }

  @Test
  void wordsReachTheCommandAsTheyAreAndSoDoesTheEnvironment() {
    assertThat(numbers(1, 1).pipe(List.of("echo", "$HOME; a  b")).collect())
        .containsExactly("$HOME; a  b");
    assertThat(
            numbers(1, 1)
                .pipe(List.of("printenv", "GREETING"), Map.of("GREETING", "hello"))
                .collect())
        .containsExactly("hello");
  }

  @Test
  void aCommandMayStopReadingOrNeverStopWriting() {
    assertThat(numbers(200_000, 1).pipe("head -n 1").collect()).containsExactly("0");
    assertThat(numbers(1, 1).pipe("yes").take(2)).containsExactly("y", "y");
    ProcessHandle.current()
        .children()
        .filter(child -> child.info().command().orElse("").endsWith("/yes"))
        .forEach(child -> child.onExit().join());
  }

  @Test
  void aFailedCommandFailsTheJobWithItsStatusAndLastErrors() {
    assertThatThrownBy(
            () ->
                numbers(3, 1)
                    .pipe(List.of("sh", "-c", "cat; echo out of $((1+1)) >&2; exit 3"))
                    .collect())
        .isInstanceOf(SparkException.class)
        .hasMessageContainingAll("status 3", "out of 2");
    assertThatThrownBy(() -> numbers(3, 1).pipe("no-such-command").collect())
        .hasMessageContaining("no-such-command");
    assertThatThrownBy(() -> numbers(3, 1).map(number -> 1 / number).pipe("cat").collect())
        .hasCauseInstanceOf(ArithmeticException.class);
  }

  @Test
  void textThatTheEncodingCannotHoldIsNotReplaced() {
    assertThatThrownBy(() -> numbers(1, 1).pipe(List.of("printf", "\\351")).collect())
        .hasMessageContaining("not valid UTF-8");
    assertThat(
            numbers(1, 1)
                .pipe(List.of("printf", "\\351"), Map.of(), false, 1, "ISO-8859-1")
                .collect())
        .containsExactly("é");
    assertThatThrownBy(
            () ->
                sc.parallelize(List.of("é"), 1)
                    .pipe(List.of("cat"), Map.of(), false, 1, "US-ASCII")
                    .collect())
        .hasMessageContaining("not valid US-ASCII");
  }

  @Test
  void aSeparateFolderLinksToTheExecutorsFilesAndIsRemoved() {
    List<String> output =
        numbers(1, 1).pipe(List.of("sh", "-c", "pwd; ls pom.xml"), Map.of(), true, 100).collect();
    assertThat(output.get(1)).isEqualTo("pom.xml");
    assertThat(Path.of(output.get(0))).doesNotExist();
    assertThat(Path.of("src")).isNotEmptyDirectory();
  }
}
