package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.fs.FileSystems;
import dev.spindle.yarn.container.YarnSettings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.client.util.YarnClientUtils;

/** What lets containers use the user's files on a secure cluster. */
final class DelegationTokens {
  private DelegationTokens() {}

  /** Returns the user's credentials, with a token for each file system that lacked one. */
  static Credentials collect(Configuration configuration, Settings settings, FileSystem staging)
      throws IOException {
    Credentials credentials = UserGroupInformation.getCurrentUser().getCredentials();
    if (!UserGroupInformation.isSecurityEnabled()) {
      return credentials;
    }
    String renewer = YarnClientUtils.getRmPrincipal(configuration);
    if (renewer == null) {
      throw new SpindleException(
          "The cluster uses Kerberos, but yarn-site.xml has no yarn.resourcemanager.principal to renew tokens.");
    }
    staging.addDelegationTokens(renewer, credentials);
    FileSystems.get(new Path("/"), configuration).addDelegationTokens(renewer, credentials);
    for (String uri : settings.get(YarnSettings.OTHER_FILE_SYSTEMS)) {
      FileSystems.get(new Path(uri), configuration).addDelegationTokens(renewer, credentials);
    }
    return credentials;
  }
}
