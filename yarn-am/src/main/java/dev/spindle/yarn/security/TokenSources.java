package dev.spindle.yarn.security;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.container.YarnSettings;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** The file systems for which an application's containers need tokens. */
public record TokenSources(Configuration configuration, Settings settings, URI stagingFolder) {
  private static final Logger LOG = LogManager.getLogger(TokenSources.class);

  /**
   * Adds a token for each file system that lacks one, as the current user.
   *
   * @param renewer may renew the tokens that the application cannot do without
   * @param otherRenewer may renew those of file systems that are only mentioned
   */
  public void fetchInto(Credentials tokens, String renewer, String otherRenewer) {
    Set<URI> needed = new LinkedHashSet<>();
    needed.add(FileSystem.getDefaultUri(configuration));
    needed.add(stagingFolder.resolve("/"));
    settings
        .get(YarnSettings.OTHER_FILE_SYSTEMS)
        .forEach(name -> needed.add(new Path(name).toUri()));
    needed.forEach(fileSystem -> fetch(fileSystem, renewer, tokens));
    for (String mentioned : FileSystemMentions.in(settings)) {
      try {
        fetch(new Path(mentioned).toUri(), otherRenewer, tokens);
      } catch (SpindleException e) {
        LOG.warn("{} Tasks will not be able to use that file system.", e.getMessage());
      }
    }
  }

  private void fetch(URI uri, String renewer, Credentials tokens) {
    // A cached instance would keep each of the renewer's logins alive.
    try (FileSystem files = FileSystem.newInstance(uri, configuration)) {
      files.addDelegationTokens(renewer, tokens);
    } catch (IOException | RuntimeException e) {
      throw new SpindleException(
          "Cannot get a delegation token for %s: %s"
              .formatted(uri, String.valueOf(e.getMessage()).lines().findFirst().orElse("")),
          e);
    }
  }
}
