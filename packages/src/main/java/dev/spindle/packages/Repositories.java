package dev.spindle.packages;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.files.FileSettings;
import dev.spindle.yarn.files.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.util.repository.AuthenticationBuilder;

/** The repositories that the settings name, in the order in which they are asked. */
final class Repositories {
  private static final String CENTRAL = "https://repo.maven.apache.org/maven2";
  private static final Pattern WEB =
      Pattern.compile("(https?://)(?:([^/:]*):([^/]*)@)?([^@/]+(?:/.*)?)");

  private Repositories() {}

  static List<RemoteRepository> of(Settings settings) {
    List<String> usual =
        List.of(
            Path.of(System.getProperty("user.home"), ".m2", "repository").toUri().toString(),
            CENTRAL);
    return Stream.concat(
            settings.get(FileSettings.REPOSITORIES).stream(),
            settings.find(FileSettings.DEFAULT_REPOSITORIES).orElse(usual).stream())
        .map(Repositories::at)
        .toList();
  }

  private static RemoteRepository at(String url) {
    if (url.startsWith("file:")) { // What `mvn install` leaves has no checksums.
      return builder(url, RepositoryPolicy.CHECKSUM_POLICY_IGNORE).build();
    }
    Matcher web = WEB.matcher(url);
    if (!web.matches()) {
      throw new SpindleException(
          "A repository must be an http://, https:// or file: URL, but one is '%s'."
              .formatted(url.replaceFirst("[^/]*@", "")));
    }
    RemoteRepository.Builder repository =
        builder(web.group(1) + web.group(4), RepositoryPolicy.CHECKSUM_POLICY_FAIL);
    if (web.group(2) != null) {
      repository.setAuthentication(
          new AuthenticationBuilder()
              .addUsername(Location.decode(web.group(2)))
              .addPassword(Location.decode(web.group(3)))
              .build());
    }
    return repository.build();
  }

  /** The cache notes by its id where a file came from, so the id follows from the URL. */
  private static RemoteRepository.Builder builder(String url, String checksumPolicy) {
    return new RemoteRepository.Builder(
            "repository-" + Integer.toHexString(url.hashCode()), "default", url)
        .setReleasePolicy(
            new RepositoryPolicy(
                true,
                RepositoryPolicy.UPDATE_POLICY_NEVER,
                RepositoryPolicy.UPDATE_POLICY_DAILY,
                checksumPolicy))
        .setSnapshotPolicy(
            new RepositoryPolicy(true, RepositoryPolicy.UPDATE_POLICY_ALWAYS, checksumPolicy));
  }
}
