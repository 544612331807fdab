package dev.spindle.yarn.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.spindle.core.execution.ProvidedFiles;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.program.Program;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramFilesTest {
  @TempDir Path folder;
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(
      strings = {"a b", "100%", "a%20b", "a+b", "a,b", "a#b", "a?b", "a[1]", "{a}", "é:日", "a\nb"})
  void aFilesNameSurvivesBeingWrittenInASetting(String name) throws IOException {
    Path file = Files.createFile(folder.resolve(name));
    String text = Location.parse(file.toString()).toString();

    assertThat(text).doesNotContain(",");
    assertThat(new Sources(new Settings(Map.of())).find(List.of(text, file.toUri().toString())))
        .singleElement()
        .satisfies(
            found -> assertThat(found.localPath()).isEqualTo(file),
            found -> assertThat(found.name()).isEqualTo(name));
  }

  @Test
  void readsHadoopsUnescapedPaths() {
    Location location = Location.parse("hdfs://nn:8020/my lib/100%/{a}?.jar#b.jar");
    assertThat(location.uri().getPath()).isEqualTo("/my lib/100%/{a}?.jar");
    assertThat(location.uri().getAuthority()).isEqualTo("nn:8020");
    assertThat(location.name()).isEqualTo("b.jar");
  }

  @Test
  void givesADriverHereItsFilesUnderTheirNames() throws Exception {
    Files.writeString(folder.resolve("a.conf"), "a");
    Files.writeString(folder.resolve("b, c.conf"), "b");
    Files.writeString(Files.createDirectory(folder.resolve("tables")).resolve("t"), "t");
    zip("data.zip", "inner/z");

    provide(
        folder + "/*.conf," + folder + "/a.conf#other," + folder + "/tables/",
        folder + "/data.zip#data");
    assertThat(root.toFile().list())
        .containsExactlyInAnyOrder("a.conf", "b, c.conf", "other", "tables", "data");
    assertThat(root.resolve("other")).hasContent("a");
    assertThat(root.resolve("tables/t")).hasContent("t");
    assertThat(root.resolve("data/inner/z")).hasContent("zipped");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cut.zip", "cut.tgz", "cut.tar"})
  void refusesADamagedArchive(String name) throws IOException {
    Path archive = Files.writeString(folder.resolve(name), "not an archive");
    assertThatThrownBy(() -> provide("", archive.toString()))
        .hasMessageContaining("Cannot unpack " + archive);
  }

  @Test
  void downloadsFromTheWebAndKeepsSignaturesOutOfErrors() throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/there.txt",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange
                .getResponseBody()
                .write(exchange.getRequestURI().getQuery().getBytes(StandardCharsets.UTF_8));
          }
        });
    server.start();
    try {
      String site = "http://localhost:" + server.getAddress().getPort();
      provide(site + "/there.txt?signature=x", "");
      assertThat(root.resolve("there.txt")).hasContent("signature=x");
      assertThatThrownBy(() -> provide(site + "/absent.txt?signature=x", ""))
          .hasMessageContaining("Cannot fetch " + site + "/absent.txt")
          .hasMessageNotContaining("signature");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void jarsKeepTheirNamesInContainersWhereTheyCan() {
    Shipment shipment =
        new Shipment(
            Location.parseAll(
                List.of("/a/x.jar", "/b/x.jar", "/a/$y.jar", "/a/both.jar", "/a/file.jar")),
            Location.parseAll(List.of("/a/both.jar", "/b/file.jar")),
            List.of());
    assertThat(shipment.jarsInContainers())
        .extracting(Location::name)
        .containsExactly("x.jar", "1-x.jar", "1-_y.jar", "both.jar", "1-file.jar");
  }

  @Test
  void addsWhatTheProgramSetsToWhatWasSubmitted() throws Exception {
    Path late = Files.createFile(folder.resolve("late.jar"));
    Path download = Files.createFile(folder.resolve("download.jar"));
    Program resolved =
        new Program(
            "A",
            List.of(download),
            List.of(),
            new Settings(Map.of("spark.yarn.dist.jars", "local:/app.jar")));
    Settings context =
        new Settings(
            Map.of(
                "spark.jars", download.toUri() + "," + late, "spark.yarn.dist.files", late + "#f"));

    Shipment shipment = Shipment.notedIn(ProgramFiles.withAdditions(resolved, context));
    assertThat(shipment.jars()).extracting(Location::name).containsExactly("app.jar", "late.jar");
    assertThat(shipment.names()).containsExactly("f");
  }

  private void provide(String files, String archives) throws Exception {
    Settings settings =
        new Settings(Map.of("spark.yarn.dist.files", files, "spark.yarn.dist.archives", archives));
    ProvidedFiles.linkInto(
        root,
        ProgramFiles.resolve(new Program("A", List.of(), List.of(), settings), folder).settings());
  }

  private void zip(String name, String entry) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      zip.putNextEntry(new ZipEntry(entry));
      zip.write("zipped".getBytes(StandardCharsets.UTF_8));
    }
  }
}
