package dev.spindle.yarn.security;

import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.fs.FileSystems;
import dev.spindle.yarn.container.YarnConfigurations;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The keytab on its way to a driver in cluster mode. It is no resource of any container, so that
 * NodeManagers keep no copy, and only the ApplicationMaster fetches it.
 */
public final class StagedKeytab {
  private static final String NAME = "__spindle_keytab__";
  private static final FsPermission OWNER_ONLY = new FsPermission((short) 0600);

  private StagedKeytab() {}

  public static void upload(Keytab keytab, URI stagingFolder, Configuration configuration)
      throws IOException {
    if (!keytab.isOnNodes()) {
      org.apache.hadoop.fs.Path staged = in(stagingFolder);
      try (OutputStream output =
          FileSystem.create(FileSystems.get(staged, configuration), staged, OWNER_ONLY)) {
        Files.copy(keytab.file(), output);
      }
    }
  }

  /** Logs the ApplicationMaster in with the application's keytab, and keeps its tokens fresh. */
  public static void useIfGiven(Settings settings, URI stagingFolder, TokenFeed feed)
      throws IOException {
    Optional<Keytab> given = Keytab.in(settings);
    if (given.isEmpty()) {
      return;
    }
    Configuration configuration = YarnConfigurations.create(settings);
    UserGroupInformation.setConfiguration(configuration);
    if (!UserGroupInformation.isSecurityEnabled()) {
      return;
    }
    Keytab keytab =
        given.get().isOnNodes() ? given.get() : download(given.get(), stagingFolder, configuration);
    UserGroupInformation user = keytab.logInForGood();
    // YARN accepts only its own token from an ApplicationMaster.
    user.addCredentials(UserGroupInformation.getLoginUser().getCredentials());
    UserGroupInformation.setLoginUser(user);
    new TokenRenewer(
            keytab::logIn, new TokenSources(configuration, settings, stagingFolder), settings, feed)
        .start();
  }

  private static Keytab download(Keytab original, URI stagingFolder, Configuration configuration)
      throws IOException {
    Path copy =
        Files.createFile(
            Path.of(NAME).toAbsolutePath(),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try (InputStream input = FileSystems.open(in(stagingFolder), configuration)) {
      Files.write(copy, input.readAllBytes());
    }
    return new Keytab(original.principal(), copy, true);
  }

  private static org.apache.hadoop.fs.Path in(URI stagingFolder) {
    return FileSystems.child(new org.apache.hadoop.fs.Path(stagingFolder), NAME);
  }
}
