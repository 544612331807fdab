package dev.spindle.yarn.security;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Threads;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.container.ContainerCredentials;
import dev.spindle.yarn.container.KerberosSettings;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Fetches new delegation tokens before the last ones expire, until the JVM ends. */
public final class TokenRenewer {
  private static final Logger LOG = LogManager.getLogger(TokenRenewer.class);

  /** HDFS's default, which also stands in for tokens that do not tell their life. */
  private static final Duration USUAL_LIFE = Duration.ofDays(1);

  private static final long SHORTEST_PAUSE_MILLIS = 1000;

  private final Callable<UserGroupInformation> logIn;
  private final TokenSources sources;
  private final TokenFeed feed;
  private final double ratio;
  private final Duration retryWait;

  /**
   * Nothing happens before {@link #start}.
   *
   * @param logIn returns a user without tokens, since servers give none to whoever shows one
   */
  public TokenRenewer(
      Callable<UserGroupInformation> logIn,
      TokenSources sources,
      Settings settings,
      TokenFeed feed) {
    this.logIn = logIn;
    this.sources = sources;
    this.feed = feed;
    this.ratio = settings.get(KerberosSettings.RENEWAL_RATIO);
    this.retryWait = settings.get(KerberosSettings.RENEWAL_RETRY_WAIT);
  }

  /** Returns a new login from the ticket cache, which may have been refilled meanwhile. */
  public static UserGroupInformation logInFromTicketCache(Settings settings) throws IOException {
    UserGroupInformation user =
        UserGroupInformation.getUGIFromTicketCache(System.getenv("KRB5CCNAME"), null);
    if (!user.hasKerberosCredentials()) {
      throw new SpindleException("The ticket cache has no valid ticket. Run kinit.");
    }
    return Login.impersonating(user, settings);
  }

  /** The first round is at once, because only its own tokens tell this how long tokens last. */
  public void start() {
    Threads.daemons("tokens").newThread(this::run).start();
  }

  private void run() {
    try {
      while (true) {
        Thread.sleep(Math.max(SHORTEST_PAUSE_MILLIS, tryRound().toMillis()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns the time until the next round. */
  Duration tryRound() {
    long startNanos = System.nanoTime();
    try {
      UserGroupInformation user = logIn.call();
      Duration life = user.doAs((PrivilegedExceptionAction<Duration>) () -> replaceTokens(user));
      return Duration.ofMillis((long) (life.toMillis() * ratio))
          .minusNanos(System.nanoTime() - startNanos);
    } catch (Exception e) {
      LOG.warn(
          "Could not replace the delegation tokens; trying again in {} s. {}",
          retryWait.toSeconds(),
          e.getMessage());
      return retryWait;
    }
  }

  /** Returns the life of the token that expires first. */
  private Duration replaceTokens(UserGroupInformation user)
      throws IOException, InterruptedException {
    Credentials tokens = new Credentials();
    sources.fetchInto(tokens, user.getShortUserName(), user.getShortUserName());
    feed.publish(ContainerCredentials.encode(tokens));
    long shortest = USUAL_LIFE.toMillis();
    for (Token<?> token : tokens.getAllTokens()) {
      if (token.decodeIdentifier() instanceof AbstractDelegationTokenIdentifier identifier
          && token.isManaged()) {
        // Only renewing tells when a token expires. Both times are by its server's clock.
        shortest =
            Math.min(shortest, token.renew(sources.configuration()) - identifier.getIssueDate());
      }
    }
    LOG.info("Sent out new delegation tokens, which last for {} s.", shortest / 1000);
    return Duration.ofMillis(shortest);
  }
}
