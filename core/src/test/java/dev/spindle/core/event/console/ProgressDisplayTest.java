package dev.spindle.core.event.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.Story;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressDisplayTest {
  private final StatusStore store = new StatusStore();
  private final Story story = new Story(store);

  @Test
  void barHasAnEstimateAndIsErasedWhenTheJobEnds() {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    ProgressDisplay display = new ProgressDisplay(store, new Settings(Map.of()));
    display.drawOn(new Terminal(new PrintStream(screen, true, StandardCharsets.UTF_8)));
    story.executor(1, 2).begin(0, 10);
    display.update(story.now + 100);
    assertThat(screen.size()).as("a short job shows nothing").isZero();

    for (int partition = 0; partition < 5; partition++) {
      story.succeed(0, partition, 4000, 0);
    }
    story.start(0, 5);
    story.start(0, 6);
    display.update(story.now + 5000);
    story.end(0);
    display.update(story.now + 20_000);

    assertThat(screen.toString(StandardCharsets.UTF_8))
        .containsOnlyOnce("stage")
        .contains(
            "[##########----------] stage 1 of 1: 5/10 tasks, about 8 s left, job 0: count at App.java:9")
        .endsWith("[J");
  }

  @Test
  void overdueTaskGetsNoEstimate() {
    story.executor(1, 2).begin(0, 2).succeed(0, 0, 100, 0);
    story.start(0, 1);

    assertThat(Progress.of(store).orElseThrow().text(story.now + 30_000))
        .startsWith("stage 1 of 1: 1/2 tasks, 1 running for over 30 s, job 0");
  }

  @Test
  void saysWhenNoExecutorHasCome() {
    story.begin(0, 3);

    assertThat(Progress.of(store).orElseThrow().text(0))
        .isEqualTo("stage 1 of 1: 0/3 tasks, waiting for executors, job 0: count at App.java:9");
  }

  @Test
  void aJobsDescriptionCanPoseNeitherAsAnApplicationNorAsAnotherLine() {
    story.post(
        new Event.JobStarted(
            0, 0, "count", Map.of("spark.job.description", "redo application_17_3\n\033[2J")));

    assertThat(Progress.of(store).orElseThrow().text(0))
        .isEqualTo("job 0: redo application _17_3  [2J");
  }

  @Test
  void summaryCountsTheTasksThatSucceeded() {
    story.executor(1, 1).begin(0, 2);
    story.succeed(0, 0, 1, 6 << 20);
    story.fail(0, "boom");
    story.succeed(0, 1, 1, 6 << 20);

    assertThat(RunSummary.lines(store))
        .containsExactly(
            "1 jobs, 1 stages, 2 tasks; read 12.0 MiB, shuffled 0 B (0 B between nodes), spilled 0 B, wrote 0 B");
  }
}
