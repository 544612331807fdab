package dev.spindle.ui.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.settings.Settings;
import dev.spindle.ui.Answer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The UI of a real local driver. */
class WebUiTest {
  private static final Settings LOCAL =
      new Settings(Map.of("spark.master", "local[2]", "spark.ui.port", "0"));

  @Test
  void answersTheFirstCallerAndEndsWithItsContext() throws IOException {
    String url;
    try (Driver driver = Driver.start(LOCAL)) {
      url = driver.webUiUrl().orElseThrow();

      assertThat(url).startsWith("http://127.0.0.1:");
      assertThat(
              Answer.get(url, "/api/v1/applications/" + driver.applicationId() + "/executors")
                  .values("id"))
          .containsExactly("driver");
    }
    assertThatThrownBy(() -> Answer.get(url, "/")).isInstanceOf(ConnectException.class);
  }

  @Test
  void takesAnotherPortIfItsOwnIsTaken() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Driver driver =
            Driver.start(
                LOCAL
                    .with("spark.ui.port", Integer.toString(taken.getLocalPort()))
                    .with("spark.port.maxRetries", "0"))) {
      assertThat(Answer.get(driver.webUiUrl().orElseThrow(), "/api/v1/version").values("spark"))
          .containsExactly("4.3.0");
    }
  }

  @Test
  void canBeTurnedOff() {
    try (Driver driver = Driver.start(LOCAL.with("spark.ui.enabled", "false"))) {
      assertThat(driver.webUiUrl()).isEmpty();
    }
  }

  @Test
  void unclearAclSettingStopsTheContext() {
    assertThatThrownBy(() -> Driver.start(LOCAL.with("spark.acls.enable", "yes")))
        .hasMessage("spark.acls.enable is 'yes'; expected true or false.");
  }
}
