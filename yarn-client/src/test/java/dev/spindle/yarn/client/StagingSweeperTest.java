package dev.spindle.yarn.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagingSweeperTest {
  private static final String ENDED = "application_7_0001";
  private static final String RUNNING = "application_7_0002";
  private static final String UNKNOWN = "application_7_0003";
  private static final String UNANSWERED = "application_7_0004";
  private static final String CURRENT = "application_7_0005";
  private static final String OTHER_CLUSTERS = "application_8_0001";

  @TempDir Path staging;

  @Test
  void removesOnlyWhatNoApplicationCanNeed() throws IOException {
    for (String name :
        List.of(ENDED, RUNNING, UNKNOWN, UNANSWERED, CURRENT, OTHER_CLUSTERS, "notes")) {
      Files.createDirectories(staging.resolve(name).resolve("outputs"));
    }

    assertThat(leftAfterSweep(Duration.ofHours(1)))
        .containsExactlyInAnyOrder(RUNNING, UNKNOWN, UNANSWERED, CURRENT, OTHER_CLUSTERS, "notes");
    assertThat(leftAfterSweep(Duration.ofDays(400)))
        .containsExactlyInAnyOrder(RUNNING, UNANSWERED, CURRENT, OTHER_CLUSTERS, "notes");
  }

  private String[] leftAfterSweep(Duration later) throws IOException {
    StagingSweeper.Applications yarn =
        id ->
            switch (id.toString()) {
              case ENDED -> true;
              case RUNNING -> false;
              case UNANSWERED -> throw new IOException("No answer.");
              default -> throw new ApplicationNotFoundException("Unknown.");
            };
    new StagingSweeper(
            FileSystem.getLocal(new Configuration()), ApplicationId.fromString(CURRENT), yarn)
        .sweep(new org.apache.hadoop.fs.Path(staging.toUri()), Instant.now().plus(later));
    return staging.toFile().list();
  }
}
