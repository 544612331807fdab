package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.container.KerberosSettings;
import dev.spindle.yarn.program.DriverSettings;
import dev.spindle.yarn.security.Keytab;
import dev.spindle.yarn.security.Login;
import dev.spindle.yarn.security.StagedKeytab;
import dev.spindle.yarn.security.TokenFeed;
import dev.spindle.yarn.security.TokenRenewer;
import dev.spindle.yarn.security.TokenSources;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.client.util.YarnClientUtils;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** What lets one application's containers use the user's files on a secure cluster. */
final class DelegationTokens {
  private static final Logger LOG = LogManager.getLogger(DelegationTokens.class);

  /** YARN refuses an application with a token that it should renew and cannot. */
  private static final String NO_RENEWER = "";

  private final Configuration configuration;
  private final Settings settings;
  private final TokenSources sources;
  private final Optional<Keytab> keytab;

  DelegationTokens(Configuration configuration, Settings settings, URI stagingFolder) {
    this.configuration = configuration;
    this.settings = settings;
    this.sources = new TokenSources(configuration, settings, stagingFolder);
    this.keytab = Keytab.in(settings);
  }

  /**
   * Returns the tokens that the user holds, and with a ticket one for each file system that lacked
   * one. The staging folder must exist.
   */
  Credentials collectFor(ApplicationSubmissionContext submission) throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    Credentials tokens = user.getCredentials();
    // Whoever lent tokens, such as an Oozie launcher, needs them after this application.
    submission.setCancelTokensWhenComplete(tokens.numberOfTokens() == 0);
    if (!UserGroupInformation.isSecurityEnabled()) {
      return tokens;
    }
    if (Login.hasTicket(user)) {
      sources.fetchInto(tokens, resourceManager(), NO_RENEWER);
    }
    boolean driverIsHere = settings.get(DriverSettings.DEPLOY_MODE).equals("client");
    if (keytab.isPresent() && !driverIsHere) {
      StagedKeytab.upload(keytab.get(), sources.stagingFolder(), configuration);
    } else if (!driverIsHere || renewalLogin().isEmpty()) {
      tellLastUse(tokens);
    }
    return tokens;
  }

  /** For a driver in this JVM: feeds new tokens from now on, if the settings give the means. */
  void keepFresh(TokenFeed feed) {
    if (UserGroupInformation.isSecurityEnabled()) {
      renewalLogin().ifPresent(logIn -> new TokenRenewer(logIn, sources, settings, feed).start());
    }
  }

  private Optional<Callable<UserGroupInformation>> renewalLogin() {
    if (keytab.isPresent()) {
      return Optional.of(keytab.get()::logIn);
    }
    return settings.get(KerberosSettings.RENEWAL_SOURCE).equals("ccache")
        ? Optional.of(() -> TokenRenewer.logInFromTicketCache(settings))
        : Optional.empty();
  }

  private String resourceManager() throws IOException {
    String principal = YarnClientUtils.getRmPrincipal(configuration);
    if (principal == null) {
      throw new SpindleException(
          "The cluster uses Kerberos, but yarn-site.xml has no yarn.resourcemanager.principal to renew tokens.");
    }
    return principal;
  }

  private static void tellLastUse(Credentials tokens) throws IOException {
    List<Instant> ends = new ArrayList<>();
    for (Token<?> token : tokens.getAllTokens()) {
      if (token.decodeIdentifier() instanceof AbstractDelegationTokenIdentifier identifier) {
        ends.add(Instant.ofEpochMilli(identifier.getMaxDate()).truncatedTo(ChronoUnit.SECONDS));
      }
    }
    if (!ends.isEmpty()) {
      LOG.info(
          "The delegation tokens last until {} at most. To run longer, give --principal and --keytab.",
          Collections.min(ends));
    }
  }
}
