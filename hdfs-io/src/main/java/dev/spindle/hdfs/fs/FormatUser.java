package dev.spindle.hdfs.fs;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Keeps the file systems of formats apart from those of user code, which often closes what {@code
 * FileSystem.get} returns. Hadoop caches an instance for each user object, so formats open their
 * files as a second object with the same name and tokens.
 */
public final class FormatUser {
  private static final Map<UserGroupInformation, UserGroupInformation> TWINS = new HashMap<>();

  private FormatUser() {}

  /** Returns what {@code opening} returns. */
  public static <T> T open(PrivilegedExceptionAction<T> opening)
      throws IOException, InterruptedException {
    return twinOf(UserGroupInformation.getCurrentUser()).doAs(opening);
  }

  /** Gives the user new tokens, also for the files that formats have open. */
  public static void addTokens(UserGroupInformation user, Credentials tokens) {
    synchronized (TWINS) {
      user.addCredentials(tokens);
      UserGroupInformation twin = TWINS.get(user);
      if (twin != null) {
        twin.addCredentials(tokens);
      }
    }
  }

  private static UserGroupInformation twinOf(UserGroupInformation user) {
    if (user.hasKerberosCredentials() || user.getRealUser() != null) {
      return user; // Unlike tokens, a ticket or the right to impersonate cannot be handed on.
    }
    synchronized (TWINS) { // Else this could put older tokens over new ones.
      UserGroupInformation twin =
          TWINS.computeIfAbsent(
              user, original -> UserGroupInformation.createRemoteUser(original.getUserName()));
      twin.addCredentials(user.getCredentials());
      return twin;
    }
  }
}
