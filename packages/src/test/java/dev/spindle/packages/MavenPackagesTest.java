package dev.spindle.packages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MavenPackagesTest {
  @TempDir Path repository;
  @TempDir Path cache;
  private HttpServer server;

  @BeforeEach
  void publishAndServe() throws Exception {
    publish(
        "top",
        "1",
        needs("t", "middle", "1", "")
            + needs("t", "base", "2", "<scope>runtime</scope>")
            + needs("t", "absent", "1", "<scope>test</scope>")
            + needs("t", "extra", "1", "<optional>true</optional>")
            + needs("t", "host", "1", "<scope>provided</scope>")
            + needs("org.apache.spark", "spark-core_2.13", "4.0.0", ""));
    publish("middle", "1", needs("t", "base", "1", "") + needs("t", "leaf", "1", ""));
    publish("base", "1", "");
    publish("base", "2", "");
    publish("leaf", "1", "");

    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server
        .createContext("/", this::serve)
        .setAuthenticator(
            new BasicAuthenticator("packages") {
              @Override
              public boolean checkCredentials(String user, String password) {
                return user.equals("ann") && password.equals("p@ss+1");
              }
            });
    server.start();
  }

  @AfterEach
  void stopServing() {
    server.stop(0);
  }

  @Test
  void fetchesWhatRunTimeNeedsInItsNearestVersion() {
    assertThat(resolve(repository.toUri().toString(), "t:top:1", ""))
        .containsExactlyInAnyOrder("top-1.jar", "middle-1.jar", "base-2.jar", "leaf-1.jar");
  }

  @Test
  void leavesOutAnExcludedPackageWithAllThatOnlyItNeeds() {
    assertThat(resolve(repository.toUri().toString(), "t:top:1", "t:middle"))
        .containsExactly("top-1.jar", "base-2.jar");
  }

  @Test
  void logsInAndThenNeedsTheServerNoMore() {
    String url = url("p%40ss+1");
    List<String> first = resolve(url, "t:middle:1", "");
    server.stop(0);
    assertThat(resolve(url, "t:middle:1", "")).isEqualTo(first).hasSize(3);
  }

  @Test
  void findsAPackageThatWasMissingOnceItIsPublished() throws Exception {
    assertThatThrownBy(() -> resolve(url("p%40ss+1"), "t:late:1", ""))
        .isInstanceOf(SpindleException.class)
        .hasMessageContainingAll("t:late", "--repositories");
    publish("late", "1", needs("t", "leaf", "1", ""));
    assertThat(resolve(url("p%40ss+1"), "t:late:1", ""))
        .containsExactly("late-1.jar", "leaf-1.jar");
  }

  @Test
  void refusesAJarWithoutItsPomSinceItsDependenciesAreUnknown() throws Exception {
    Files.delete(repository.resolve("t/middle/1/middle-1.pom"));
    assertThatThrownBy(() -> resolve(url("p%40ss+1"), "t:top:1", ""))
        .hasMessageContaining("t:middle");
  }

  @Test
  void refusesADamagedDownload() throws IOException {
    Files.writeString(repository.resolve("t/leaf/1/leaf-1.jar"), "damaged");
    assertThatThrownBy(() -> resolve(url("p%40ss+1"), "t:leaf:1", ""))
        .hasMessageContainingAll("t:leaf", "Checksum");
  }

  @Test
  void doesNotShowAPasswordThatIsTurnedDown() {
    assertThatThrownBy(() -> resolve(url("hunter2"), "t:leaf:1", ""))
        .hasMessageContaining("401")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "t:top, '', GROUP:ARTIFACT:VERSION",
    "t:../top:1, '', GROUP:ARTIFACT:VERSION",
    "t:top:1, leaf, --exclude-packages takes"
  })
  void refusesMalformedCoordinates(String packages, String excluded, String message) {
    assertThatThrownBy(() -> resolve(repository.toUri().toString(), packages, excluded))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining(message);
  }

  private List<String> resolve(String url, String packages, String excluded) {
    Settings settings =
        new Settings(
            Map.of(
                "spark.jars.packages",
                packages,
                "spark.jars.excludes",
                excluded,
                "spark.jars.repositories",
                url,
                "spark.jars.ivy",
                cache.toString(),
                "spindle.packages.defaultRepositories",
                ""));
    return new MavenPackages()
        .resolve(settings).stream().map(jar -> jar.getFileName().toString()).toList();
  }

  private String url(String password) {
    return "http://ann:%s@localhost:%d/".formatted(password, server.getAddress().getPort());
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Path file = repository.resolve(exchange.getRequestURI().getPath().substring(1));
      if (Files.exists(file)) {
        exchange.sendResponseHeaders(200, Files.size(file));
        Files.copy(file, exchange.getResponseBody());
      } else {
        exchange.sendResponseHeaders(404, -1);
      }
    }
  }

  private static String needs(String group, String artifact, String version, String more) {
    return "<dependency>%s%s</dependency>".formatted(coordinates(group, artifact, version), more);
  }

  private static String coordinates(String group, String artifact, String version) {
    return "<groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>"
        .formatted(group, artifact, version);
  }

  private void publish(String artifact, String version, String dependencies) throws Exception {
    Path folder = Files.createDirectories(repository.resolve("t/" + artifact + "/" + version));
    String pom =
        "<project><modelVersion>4.0.0</modelVersion>%s<dependencies>%s</dependencies></project>"
            .formatted(coordinates("t", artifact, version), dependencies);
    for (String suffix : List.of(".pom", ".jar")) {
      String name = artifact + "-" + version + suffix;
      Path file = Files.writeString(folder.resolve(name), pom);
      byte[] hash = MessageDigest.getInstance("SHA-1").digest(Files.readAllBytes(file));
      Files.writeString(folder.resolve(name + ".sha1"), HexFormat.of().formatHex(hash));
    }
  }
}
