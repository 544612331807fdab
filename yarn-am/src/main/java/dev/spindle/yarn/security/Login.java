package dev.spindle.yarn.security;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.yarn.container.KerberosSettings;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.security.HadoopKerberosName;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.apache.logging.log4j.LogManager;

/** Decides as whom the submitter's JVM uses Hadoop, on all of its threads. */
public final class Login {
  private static final String SECURITY_PREFIX = "spark.hadoop.hadoop.security.";

  private Login() {}

  /** Call before any use of Hadoop. Where its own login does, as with a ticket, this loads none. */
  public static void asSubmitter(Settings settings) throws IOException {
    if (settings.find(KerberosSettings.KEYTAB).isPresent()
        || settings.find(KerberosSettings.PRINCIPAL).isPresent()
        || settings.find(KerberosSettings.PROXY_USER).isPresent()
        || !settings.under(SECURITY_PREFIX).isEmpty()
        || System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION) != null) {
      UserGroupInformation.setConfiguration(HadoopConfigurations.create(settings));
      UserGroupInformation.setLoginUser(chooseUser(settings));
    }
  }

  private static UserGroupInformation chooseUser(Settings settings) throws IOException {
    Optional<Keytab> keytab = Keytab.in(settings);
    if (keytab.isPresent() && UserGroupInformation.isSecurityEnabled()) {
      return keytab.get().logInForGood();
    } else if (keytab.isPresent()) {
      LogManager.getLogger(Login.class)
          .warn("Ignoring the keytab, because hadoop.security.authentication is not kerberos.");
    }
    UserGroupInformation user = UserGroupInformation.getLoginUser();
    if (!UserGroupInformation.isSecurityEnabled() || hasTicket(user)) {
      return impersonating(user, settings);
    }
    if (settings.find(KerberosSettings.PROXY_USER).isPresent()) {
      throw new SpindleException("--proxy-user needs a Kerberos ticket. Log in with kinit.");
    }
    return ownerOfTokens(user);
  }

  static UserGroupInformation impersonating(UserGroupInformation user, Settings settings) {
    return settings
        .find(KerberosSettings.PROXY_USER)
        .map(name -> UserGroupInformation.createProxyUser(name, user))
        .orElse(user);
  }

  /** Servers go by the tokens, but Hadoop would take the home folder from the Unix account. */
  private static UserGroupInformation ownerOfTokens(UserGroupInformation account)
      throws IOException {
    for (Token<?> token : account.getTokens()) {
      if (token.decodeIdentifier() instanceof AbstractDelegationTokenIdentifier identifier) {
        String name = new HadoopKerberosName(identifier.getOwner().toString()).getShortName();
        UserGroupInformation owner = UserGroupInformation.createRemoteUser(name);
        owner.addCredentials(account.getCredentials());
        return owner;
      }
    }
    return account;
  }

  /** Whether the user, or whoever acts for them, can be given new tokens. */
  public static boolean hasTicket(UserGroupInformation user) {
    return UserGroupInformation.getRealUserOrSelf(user).hasKerberosCredentials();
  }

  /** Refuses a user whom a secure cluster would turn away in far more words. */
  public static void requireCredentials() throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    if (UserGroupInformation.isSecurityEnabled()
        && !hasTicket(user)
        && user.getTokens().isEmpty()) {
      throw new SpindleException(
          "The cluster uses Kerberos, and you have no valid ticket. Run kinit, with a KRB5CCNAME that names a file; or give --principal and --keytab; or name a file of delegation tokens in HADOOP_TOKEN_FILE_LOCATION.");
    }
  }
}
