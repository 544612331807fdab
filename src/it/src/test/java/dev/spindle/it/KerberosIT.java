package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each way to submit to a cluster with Kerberos. The two jobs that outlive their tokens start first
 * and end last, so that the tests between can look into their containers.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KerberosIT {
  /** No token ends by the clock, which a slow machine would race. The jobs cancel theirs. */
  private static final String TOKEN_SECONDS = "3000";

  private static final String RENEWAL_EVERY_THREE_SECONDS =
      "spark.security.credentials.renewalRatio=0.001";

  private static final int SIGTERM_STATUS = 143;

  private static final List<String> SMALL =
      List.of(
          "--num-executors",
          "1",
          "--executor-memory",
          "512m",
          "--driver-memory",
          "512m",
          "--conf",
          "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
          "--driver-java-options",
          "-XX:TieredStopAtLevel=1",
          // A connection that is open stays usable after its token has expired.
          "--conf",
          "spark.hadoop.ipc.client.connection.maxidletime=500");

  @TempDir static Path folder;
  private static Run daemons;
  private static Map<String, String> withTicket;
  private static Map<String, String> withoutTicket;
  private static Path keytab;
  private static final Map<String, Run> longJobs = new HashMap<>();

  @BeforeAll
  static void start() throws Exception {
    // It is interrupted when its input closes, so it ends even if this JVM is killed.
    daemons =
        Run.of(
            "sh",
            "-c",
            "\"$@\" & cat; kill $!; wait $!",
            "-",
            Run.SPINDLE,
            "sandbox",
            "--kerberos",
            "--token-life",
            TOKEN_SECONDS);
    Await.until(
        "the sandbox is up",
        () -> daemons.stdout().lines().count() == 4 || daemons.stderr().contains("failed"));
    assertThat(daemons.stdout()).as(daemons.stderr()).hasLineCount(4);
    String printing = "printenv HADOOP_CONF_DIR JDK_JAVA_OPTIONS KRB5CCNAME SANDBOX_KEYTAB";
    List<String> values =
        Run.of("sh", "-c", daemons.stdout() + printing).exitsWith(0).stdout().lines().toList();
    withTicket =
        Map.of(
            "HADOOP_CONF_DIR",
            values.get(0),
            "JDK_JAVA_OPTIONS",
            values.get(1),
            "KRB5CCNAME",
            values.get(2));
    withoutTicket = with(withTicket, "KRB5CCNAME", folder.resolve("absent").toString());
    keytab = Path.of(values.get(3));

    for (String mode : List.of("cluster", "client")) {
      Path started = folder.resolve(mode);
      Run job =
          submit(
              withoutTicket,
              mode,
              "--principal",
              "alice",
              "--keytab",
              keytab.toString(),
              "--conf",
              RENEWAL_EVERY_THREE_SECONDS,
              "--class",
              "com.example.OutlivesTokens",
              Run.PROGRAMS,
              "alice",
              "long-" + mode,
              started.toString());
      longJobs.put(mode, job);
      Await.until("its executor runs", () -> Files.exists(started) || !job.process().isAlive());
    }
  }

  @AfterAll
  static void theSandboxRemovesItsFilesWhenInterrupted() throws Exception {
    longJobs.values().forEach(Run::close);
    daemons.process().getOutputStream().close();

    daemons.exitsWith(SIGTERM_STATUS);
    assertThat(Path.of(withTicket.get("HADOOP_CONF_DIR")).getParent()).doesNotExist();
  }

  @Test
  @Order(1)
  void onlyTheDriverInClusterModeHasACopyOfTheKeytab() throws Exception {
    byte[] keys = Files.readAllBytes(keytab);
    List<Path> copies = new ArrayList<>();
    for (Path file : filesOfNodes()) {
      if (file.toFile().length() == keys.length && Arrays.equals(Files.readAllBytes(file), keys)) {
        copies.add(file);
      }
    }
    assertThat(copies).hasSize(1);
    assertThat(copies.get(0).getParent().toString()).endsWith("_0001_01_000001");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copies.get(0))))
        .isEqualTo("rw-------");
  }

  @Test
  @Order(1)
  void noSecretIsInACommandLineALaunchScriptOrALog() throws Exception {
    List<byte[]> secrets = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (Path file : filesOfNodes()) {
      String name = file.getFileName().toString();
      if (name.equals("container_tokens")) {
        Credentials held = new Credentials();
        held.readTokenStorageStream(
            new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file))));
        held.getAllTokens().forEach(token -> secrets.add(token.getPassword()));
        secrets.add(held.getSecretKey(new Text("spindle.application.key")));
      } else if (List.of("stdout", "stderr", "launch_container.sh").contains(name)) {
        texts.add(Files.readString(file));
      }
    }
    daemons
        .process()
        .descendants()
        .forEach(process -> process.info().commandLine().ifPresent(texts::add));
    for (Run job : longJobs.values()) {
      texts.add(job.stderr());
    }

    assertThat(secrets).hasSizeGreaterThanOrEqualTo(8);
    String everything = String.join("\n", texts);
    assertThat(everything).contains("YarnExecutor", "Sent out new delegation tokens");
    for (byte[] secret : secrets) {
      assertThat(everything)
          .doesNotContain(
              HexFormat.of().formatHex(secret),
              Base64.getEncoder().withoutPadding().encodeToString(secret),
              Base64.getUrlEncoder().withoutPadding().encodeToString(secret));
    }
  }

  @Test
  @Order(2)
  void aTicketCanActForAnotherUserWhoseStagingIsPrivate() throws Exception {
    Run run =
        submit(
                withTicket,
                "client",
                "--proxy-user",
                "bob",
                "--conf",
                "spark.kerberos.renewal.credentials=ccache",
                "--class",
                "com.example.SavesAs",
                Run.PROGRAMS,
                "bob",
                "by-proxy")
            .exitsWith(0);

    assertThat(run.stderr()).contains("Sent out new delegation tokens");
    Run asAlice = new Run(withTicket, List.of(Run.SPINDLE, "fs", "-ls", "/user/bob/.spindle"));
    assertThat(asAlice.exitsWith(1).stderr()).contains("Permission denied", "drwx------");
  }

  @Test
  @Order(2)
  void lentTokensAreEnoughAndStayValid() throws Exception {
    String tokens = folder.resolve("tokens").toString();
    submit(withTicket, "client", "--class", "com.example.LendsTokens", Run.PROGRAMS, tokens)
        .exitsWith(0);
    Map<String, String> withTokens = with(withoutTicket, "HADOOP_TOKEN_FILE_LOCATION", tokens);

    Run run =
        submit(
                withTokens,
                "cluster",
                "--class",
                "com.example.SavesAs",
                Run.PROGRAMS,
                "alice",
                "by-token")
            .exitsWith(0);

    assertThat(run.stderr()).contains("The delegation tokens last until");
    Path daemonsLog = Path.of(withTicket.get("HADOOP_CONF_DIR")).resolveSibling("daemons.log");
    Await.until(
        "YARN leaves them alone", () -> Files.readString(daemonsLog).contains("Did not cancel"));
  }

  @Test
  @Order(2)
  void aUserWhoCannotLogInIsToldHow() throws Exception {
    submit(withoutTicket, "cluster", "--class", "com.example.SavesAs", Run.PROGRAMS)
        .failsSaying("no valid ticket", "kinit", "--keytab");
    submit(
            withoutTicket,
            "cluster",
            "--principal",
            "carol",
            "--keytab",
            keytab.toString(),
            "--class",
            "com.example.SavesAs",
            Run.PROGRAMS)
        .failsSaying("Cannot log in as carol", "klist -k");
  }

  @Test
  @Order(3)
  void jobsWithAKeytabOutliveTheirFirstTokens() throws Exception {
    List<Path> files = filesOfNodes();
    for (Map.Entry<String, Run> job : longJobs.entrySet()) {
      String id = job.getValue().applicationId().toString();
      List<String> tokenFiles =
          files.stream()
              .filter(file -> file.endsWith("container_tokens"))
              .map(Path::toString)
              .filter(file -> file.contains(id))
              .toList();
      assertThat(tokenFiles).as("of the ApplicationMaster and the executor").hasSize(2);
      Files.move(
          Files.write(folder.resolve("draft"), tokenFiles), folder.resolve(job.getKey() + ".end"));
    }

    for (Run job : longJobs.values()) {
      assertThat(job.exitsWith(0).stderr()).doesNotContain("Could not replace");
    }
  }

  private static Run submit(Map<String, String> environment, String mode, String... words)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(Run.SUBMIT, "--deploy-mode", mode));
    command.addAll(SMALL);
    command.addAll(List.of(words));
    return new Run(environment, command);
  }

  /** Unlike Files.walk, this passes over what a node removes meanwhile. */
  private static List<Path> filesOfNodes() throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        Path.of(withTicket.get("HADOOP_CONF_DIR")).resolveSibling("yarn"),
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (Files.isRegularFile(file)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException gone) {
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  private static Map<String, String> with(
      Map<String, String> environment, String name, String value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(name, value);
    return changed;
  }
}
