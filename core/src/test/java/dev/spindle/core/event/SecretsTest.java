package dev.spindle.core.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.settings.Settings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource({
    "spark.hadoop.fs.s3a.access.key, AKIA, *********(redacted)",
    "spark.driver.extraJavaOptions, -Ddb.PASSWORD=x, *********(redacted)",
    "db.url, postgres://ann:p@ss@db/sales, postgres://ann:*********@db/sales",
    "spark.mail, ann@example.com, ann@example.com",
    "spark.ui.view.acls, token-team, token-team",
    "spark.jobGroup.id, tokenize, tokenize"
  })
  void hidesWhatLooksSecretButNotWhatIsLookedUp(String key, String value, String shown) {
    assertThat(new Secrets(new Settings(Map.of())).hideIn(Map.of(key, value)))
        .containsEntry(key, shown);
  }

  @Test
  void hidesArgumentsThatAreOrFollowASecretFlag() {
    assertThat(
            new Secrets(new Settings(Map.of()))
                .hideInArguments(List.of("--password", "-x1", "--token=y", "--in", "a")))
        .containsExactly("--password", Secrets.HIDDEN, Secrets.HIDDEN, "--in", "a");
  }
}
