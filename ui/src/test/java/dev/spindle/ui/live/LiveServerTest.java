package dev.spindle.ui.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.WebPort;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import dev.spindle.ui.Answer;
import dev.spindle.ui.Story;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LiveServerTest {
  private static final String PROXY = "spark.hadoop.yarn.web-proxy.address";

  private Closeable server;
  private String url;

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void servesEveryPageAndNothingElseFromTheClassPath() throws IOException {
    serve(false, Map.of());

    assertThat(get("/").head())
        .contains("text/html", "Content-Security-Policy: default-src 'self'");
    assertThat(get("/static/d3.min.js").body()).contains("d3js.org");
    assertThat(get("/static/pages/jobs.js").head()).contains("text/javascript");
    for (String page :
        "/ /jobs/0 /stages /stages/1 /stages/2/0 /sql /cache /executors /failures /settings"
            .split(" ", -1)) {
      assertThat(get("/data" + page).values("applicationId")).as(page).containsExactly("app");
    }
    for (String missing :
        List.of(
            "/data/jobs/9",
            "/data/jobs/99999999999",
            "/data/jobs/%23",
            "/data/stages/0/1",
            "/static/none.js",
            "/static/../http/Call.class",
            "/static/%2e%2e/http/Call.class")) {
      assertThat(get(missing).status()).as(missing).isIn(400, 404);
    }
    assertThat(Answer.to(url, "POST /").status()).isEqualTo(405);
  }

  @Test
  void dumpsThreadsOfTheDriverAndOfExecutorsThatAnswer() throws IOException {
    serve(false, Map.of());

    assertThat(get("/data/threads/0").values("dump").get(0)).contains("dumpsThreadsOfTheDriver");
    assertThat(get("/data/threads/1").values("dump")).containsExactly("threads of 1");
    assertThat(get("/data/threads/2").body()).startsWith("There was no answer from executor 2.");
  }

  @Test
  void threadDumpsCanBeTurnedOff() throws IOException {
    serve(false, Map.of("spark.ui.threadDumpsEnabled", "false"));

    assertThat(get("/data/threads/0").status()).isEqualTo(404);
  }

  @Test
  void localUiAnswersOnlyUnderLoopbackNames() throws IOException {
    serve(false, Map.of());

    assertThat(get("/data", "Host: localhost:9").status()).isEqualTo(200);
    assertThat(get("/data", "Host: localhost.example").status()).isEqualTo(403);
  }

  @Test
  void localUiWithAclsBelievesNoCookie() throws IOException {
    serve(false, Map.of("spark.acls.enable", "true"));

    assertThat(get("/data", "Cookie: proxy-user=owner").status()).isEqualTo(403);
  }

  @Test
  void callersWhoAreNotTheProxyAreSentToIt() throws IOException {
    serve(true, Map.of(PROXY, "127.0.0.2:8088"));

    Answer answer = get("/api/v1/applications?limit=1", "Cookie: proxy-user=owner");

    assertThat(answer.status()).isEqualTo(302);
    assertThat(answer.head())
        .contains("Location: http://127.0.0.2:8088/proxy/app/api/v1/applications?limit=1");
    assertThat(answer.body()).isEmpty();
  }

  @Test
  void eitherResourceManagerOfAPairMayBeTheProxy() throws IOException {
    String prefix = "spark.hadoop.yarn.resourcemanager.";
    serve(
        true,
        Map.of(
            prefix + "ha.enabled", "true",
            prefix + "ha.rm-ids", "a,b",
            prefix + "webapp.address.a", "127.0.0.2:8088",
            prefix + "webapp.address.b", "127.0.0.1:8088"));

    assertThat(get("/data").status()).isEqualTo(200);
  }

  @Test
  void aclsAdmitTheOwnerAndTheNamedUsersAndGroups() throws IOException {
    serve(
        true,
        Map.of(
            PROXY,
            "127.0.0.1:8088",
            "spark.acls.enable",
            "true",
            "spark.ui.view.acls",
            "ann, zoë",
            "spark.admin.acls",
            "admin",
            "spark.ui.view.acls.groups",
            "analysts",
            "spark.admin.acls.groups",
            "operators",
            "spark.hadoop.hadoop.user.group.static.mapping.overrides",
            "al=analysts;olga=staff,operators;eve=staff"));

    for (String user : List.of("owner", "ann", "zo%C3%AB", "admin", "al", "olga")) {
      assertThat(get("/data", "Cookie: proxy-user=" + user).status()).as(user).isEqualTo(200);
    }
    for (String page :
        List.of("/", "/data", "/data/threads/0", "/metrics", "/api/v1/applications")) {
      assertThat(get(page, "Cookie: proxy-user=eve").body()).startsWith("The user eve may not");
      assertThat(get(page).status()).as("without a name").isEqualTo(403);
    }
  }

  @Test
  void starAdmitsEverybody() throws IOException {
    serve(
        true,
        Map.of(PROXY, "127.0.0.1:8088", "spark.acls.enable", "true", "spark.ui.view.acls", "*"));

    assertThat(get("/data").status()).isEqualTo(200);
  }

  @Test
  void metricsAreInPrometheusTextFormat() throws IOException {
    serve(false, Map.of());
    String labels = "application_id=\"app\",application_name=\"a \\\"quoted\\\\\\\"\\nname\"";

    assertThat(get("/metrics").body().lines())
        .contains(
            "# TYPE spindle_tasks_total counter",
            "spindle_tasks_total{" + labels + ",outcome=\"failed\"} 1",
            "spindle_running_jobs{" + labels + "} 1",
            "spindle_shuffle_read_bytes_total{" + labels + "} 44")
        .containsAll(get("/metrics/executors/prometheus/").body().lines().toList())
        .contains(
            "metrics_executor_totalDuration_seconds_total{" + labels + ",executor_id=\"1\"} 1.100")
        .doesNotHaveDuplicates();
  }

  private void serve(boolean behindProxy, Map<String, String> given) throws IOException {
    Settings settings = new Settings(given).with("spark.ui.port", "0");
    StatusStore status = new StatusStore();
    Story.tell(Story.started("app", Story.START, given), status);
    WebPort port =
        behindProxy
            ? WebPort.forProxy(settings, InetAddress.getLoopbackAddress(), "127.0.0.1")
                .orElseThrow()
            : WebPort.onLoopback(settings);
    url = port.url();
    server =
        new LiveServer()
            .serve(
                port,
                settings,
                status,
                executor ->
                    executor.number() == 1
                        ? CompletableFuture.completedFuture("threads of 1")
                        : CompletableFuture.failedFuture(new IOException("gone")));
  }

  private Answer get(String target, String... headers) throws IOException {
    return Answer.get(url, target, headers);
  }
}
