package dev.spindle.yarn.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.program.Program;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.junit.jupiter.api.Test;

class TokenSourcesTest {
  /** Opens no connection. Its token's password is the renewer, and the host "down" gives none. */
  public static final class Issuer extends RawLocalFileSystem {
    private String host;

    @Override
    public void initialize(URI uri, Configuration configuration) {
      host = uri.getHost();
    }

    @Override
    public String getCanonicalServiceName() {
      return host;
    }

    @Override
    public Token<?> getDelegationToken(String renewer) throws IOException {
      if (host.equals("down")) {
        throw new IOException("Connection refused");
      }
      return new Token<>(
          new byte[1], renewer.getBytes(StandardCharsets.UTF_8), new Text("FAKE"), new Text(host));
    }
  }

  @Test
  void everyFileSystemThatASubmitNamesGivesAToken() {
    Settings given =
        new Settings(
            Map.of(
                "spark.kerberos.access.hadoopFileSystems", "hdfs://listed",
                "spark.files", "local.txt,hdfs://files:8020/a#b",
                "spark.history.fs.logDirectory", "hdfs://unused/logs"));
    List<String> arguments =
        List.of("--in=hdfs://input/a,hdfs://home/b", "hdfs://down/c", "https://web/d");
    Settings noted = FileSystemMentions.noteIn(new Program("Main", List.of(), arguments, given));
    Credentials tokens = new Credentials();

    sources(noted).fetchInto(tokens, "yarn", "nobody");

    assertThat(tokens.getAllTokens())
        .map(
            token ->
                token.getService() + " " + new String(token.getPassword(), StandardCharsets.UTF_8))
        .containsExactlyInAnyOrder(
            "home yarn", "staging yarn", "listed yarn", "files nobody", "input nobody");
  }

  @Test
  void aListedFileSystemMustAnswer() {
    TokenSources sources =
        sources(new Settings(Map.of("spark.kerberos.access.hadoopFileSystems", "hdfs://down")));

    assertThatThrownBy(() -> sources.fetchInto(new Credentials(), "yarn", ""))
        .hasMessage("Cannot get a delegation token for hdfs://down: Connection refused");
  }

  @Test
  void aFailedRoundOfRenewalIsSoonTriedAgain() {
    Settings settings = new Settings(Map.of("spark.security.credentials.retryWait", "7s"));
    AtomicBoolean kdcIsUp = new AtomicBoolean();
    List<byte[]> published = new ArrayList<>();
    Callable<UserGroupInformation> logIn =
        () -> {
          if (!kdcIsUp.getAndSet(true)) {
            throw new IOException("The KDC does not answer.");
          }
          return UserGroupInformation.createRemoteUser("alice");
        };
    TokenRenewer renewer =
        new TokenRenewer(logIn, sources(settings), settings, new TokenFeed(published::add));

    assertThat(renewer.tryRound()).hasSeconds(7);
    assertThat(published).isEmpty();
    assertThat(renewer.tryRound()).isBetween(Duration.ofHours(17), Duration.ofHours(18));
    assertThat(published).hasSize(1);
  }

  private static TokenSources sources(Settings settings) {
    Configuration configuration = new Configuration(false);
    configuration.set(FileSystem.FS_DEFAULT_NAME_KEY, "hdfs://home");
    configuration.setClass("fs.hdfs.impl", Issuer.class, FileSystem.class);
    return new TokenSources(configuration, settings, URI.create("hdfs://staging/alice/.spindle"));
  }
}
