package dev.spindle.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuickstartTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"empty, is empty", "absent, is not a file", "., is not a file"})
  void refusesAFileWithoutTextBeforeItStartsAnything(String name, String cause) throws Exception {
    Files.createFile(folder.resolve("empty"));
    Path input = folder.resolve(name);

    Process run =
        new ProcessBuilder("../quickstart", input.toString()).redirectErrorStream(true).start();

    assertThat(new String(run.getInputStream().readAllBytes(), UTF_8))
        .startsWith("Error: " + input + " " + cause)
        .hasLineCount(1);
    assertThat(run.waitFor()).isEqualTo(1);
  }
}
