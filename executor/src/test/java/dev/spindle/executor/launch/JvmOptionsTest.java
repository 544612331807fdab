package dev.spindle.executor.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
  private static final long HEAP = 64 << 20;

  /** Prints what the flags came to. */
  static final class Probe {
    private Probe() {}

    public static void main(String[] args) {
      System.out.print(System.getProperty("file.encoding") + "|" + System.getProperty("greeting"));
    }
  }

  @Test
  void aJvmStartsQuietly() throws Exception {
    assertThat(runProbe("")).isEqualTo("UTF-8|null");
  }

  @Test
  void theUsersOptionsWinEvenTheirCollector() throws Exception {
    assertThat(runProbe("-XX:+UseG1GC -Dfile.encoding=ISO-8859-1 -Dgreeting='hello $USER'"))
        .isEqualTo("ISO-8859-1|hello $USER");
  }

  @Test
  void theOffHeapPoolComesOnTopOfTheDirectMemoryForTransfers() {
    Settings settings =
        new Settings(
            Map.of("spark.memory.offHeap.enabled", "true", "spark.memory.offHeap.size", "1g"));

    assertThat(JvmOptions.forExecutor(settings)).contains("-XX:MaxDirectMemorySize=1280m");
  }

  @Test
  void theHeapCannotBeSetBehindTheContainersBack() {
    assertThatThrownBy(() -> JvmOptions.of(HEAP, "-Xmx8g"))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("spark.executor.memory");
    assertThatThrownBy(() -> JvmOptions.of(1024, ""))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("too small");
  }

  @Test
  void optionsAreSplitAsAShellWould() {
    assertThat(ShellWords.split("  a\tb\\ c  'd \\ \"e' \"f \\\" \\g\"h '' $(x);y "))
        .containsExactly("a", "b c", "d \\ \"e", "f \" \\gh", "", "$(x);y");
    assertThatThrownBy(() -> ShellWords.split("-Dname=it's"))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("never closed");
  }

  private static String runProbe(String extraOptions) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(JvmOptions.of(HEAP, extraOptions));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Probe.class.getName()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().clear();
    return new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  @Test
  void flightRecordingTurnsClassArchivesOff() {
    assertThat(JvmOptions.of(HEAP, "-XX:StartFlightRecording=filename=a.jfr"))
        .contains("-Xshare:off");
    assertThat(JvmOptions.of(HEAP, "")).doesNotContain("-Xshare:off");
  }

  @Test
  void leavesOutWhatOnlyJava8Had() {
    String given = "-XX:+UseConcMarkSweepGC -XX:MaxPermSize=256m -XX:+PrintGCDetails -Da=CMS1";

    assertThat(RemovedOptions.in(given))
        .containsExactly("-XX:+UseConcMarkSweepGC", "-XX:MaxPermSize=256m");
    assertThat(JvmOptions.of(1L << 30, given))
        .doesNotContainAnyElementsOf(RemovedOptions.in(given))
        .endsWith("-XX:+PrintGCDetails", "-Da=CMS1");
  }
}
