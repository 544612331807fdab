package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The web UI without a browser. */
@ExtendWith(Sandbox.Shared.class)
class WebUiIT {
  private final HttpClient http = HttpClient.newHttpClient();

  @Test
  void proxyShowsAClientModeDriverToThoseWhomItsAclsName(Sandbox sandbox, @TempDir Path signals)
      throws Exception {
    Run job =
        sandbox.submit(
            "client",
            "--num-executors",
            "1",
            "--conf",
            "spark.acls.enable=true",
            "--conf",
            "spark.ui.view.acls=ann",
            "--conf",
            "spark.yarn.historyServer.address=localhost:18080",
            "--class",
            "com.example.Waits",
            Run.PROGRAMS,
            signals.toString());
    awaitTask(job, signals);
    String link = awaitLink(sandbox, job);
    String jobs =
        link + "api/v1/applications/" + sandbox.id(job) + "/jobs?status=running&user.name=";

    assertThat(get(jobs + "ann").body()).contains("\"name\":\"collect at Waits.java:");
    assertThat(get(jobs + "bob").statusCode()).isEqualTo(403);
    assertThat(get(link + "data/threads/1?user.name=ann").body())
        .contains("com.example.Waits.await");

    Files.writeString(signals.resolve("proceed"), "");
    job.exitsWith(0);
    Await.until("the link leads away", () -> get(link).statusCode() == 302);
    assertThat(get(link).headers().firstValue("Location"))
        .hasValue("http://localhost:18080/history/" + sandbox.id(job) + "/");
  }

  @Test
  void localDriverSaysWhereItsUiIs(@TempDir Path signals) throws Exception {
    try (Run job = Run.local("com.example.Waits", Run.PROGRAMS, signals.toString())) {
      awaitTask(job, signals);
      Pattern line = Pattern.compile("Web UI at (http://127\\.0\\.0\\.1:\\d+/)\n");
      Await.until("the address is logged", () -> line.matcher(job.stderr()).find());
      String url = line.matcher(job.stderr()).results().findFirst().orElseThrow().group(1);

      assertThat(get(url + "metrics").body()).containsPattern("spindle_running_tasks\\{.*} 1\n");

      Files.writeString(signals.resolve("proceed"), "");
      assertThat(job.exitsWith(0).stderr())
          .doesNotContain("WARN")
          .doesNotContainIgnoringCase("jetty");
    }
  }

  /** Returns YARN's link, once the ResourceManager knows where it leads. */
  static String awaitLink(Sandbox sandbox, Run job) throws Exception {
    Await.until(
        "the UI is registered",
        () -> sandbox.report(job).getOriginalTrackingUrl().startsWith("http"));
    return sandbox.report(job).getTrackingUrl();
  }

  static void awaitTask(Run job, Path signals) throws Exception {
    Await.until(
        "the task waits",
        () -> Files.exists(signals.resolve("started")) || !job.process().isAlive());
    assertThat(job.process().isAlive()).as(job.stderr()).isTrue();
  }

  private HttpResponse<String> get(String url) throws Exception {
    return http.send(
        HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString());
  }
}
