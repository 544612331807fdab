package dev.spindle.yarn.security;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Threads;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.container.KerberosSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * A principal and the file with its keys.
 *
 * @param isOnNodes whether it was named with {@code local:}, and so needs no upload
 */
public record Keytab(String principal, Path file, boolean isOnNodes) {
  private static final Logger LOG = LogManager.getLogger(Keytab.class);
  private static final Duration TICKET_CHECK_INTERVAL = Duration.ofMinutes(1);

  /** Returns the one that the settings name, and refuses settings that do not go together. */
  public static Optional<Keytab> in(Settings settings) {
    Optional<String> principal =
        settings.find(KerberosSettings.PRINCIPAL).filter(name -> !name.isEmpty());
    Optional<String> file = settings.find(KerberosSettings.KEYTAB).filter(name -> !name.isEmpty());
    if (principal.isPresent() != file.isPresent()) {
      throw new SpindleException("Give both --principal and --keytab, or neither.");
    }
    if (file.isPresent() && settings.find(KerberosSettings.PROXY_USER).isPresent()) {
      throw new SpindleException(
          "--proxy-user does not go with --keytab, because the application would hold the keys of the user who may impersonate others. Log in with kinit instead.");
    }
    return file.map(
        name ->
            new Keytab(
                principal.orElseThrow(),
                Path.of(name.replaceFirst("^(local|file):", "")).toAbsolutePath(),
                name.startsWith("local:")));
  }

  /** Returns a new login that has a ticket and no tokens. */
  public UserGroupInformation logIn() {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new SpindleException(
          "The keytab %s is not a file that can be read on this machine.".formatted(file));
    }
    try {
      return UserGroupInformation.loginUserFromKeytabAndReturnUGI(principal, file.toString());
    } catch (IOException e) {
      throw new SpindleException(
          "Cannot log in as %s with the keytab %s (%s). Check that `klist -k` lists that principal for it, and that krb5.conf names its KDC."
              .formatted(
                  principal,
                  file,
                  String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()).strip()),
          e);
    }
  }

  /** Returns a new login whose ticket is replaced before it expires, until the JVM ends. */
  @SuppressWarnings("FutureReturnValueIgnored") // It is never cancelled, and logs its failures.
  UserGroupInformation logInForGood() {
    UserGroupInformation user = logIn();
    long interval = TICKET_CHECK_INTERVAL.toSeconds();
    Executors.newSingleThreadScheduledExecutor(Threads.daemons("ticket"))
        .scheduleWithFixedDelay(() -> refreshTicket(user), interval, interval, TimeUnit.SECONDS);
    return user;
  }

  private void refreshTicket(UserGroupInformation user) {
    try {
      user.checkTGTAndReloginFromKeytab();
    } catch (IOException | RuntimeException e) {
      LOG.warn("Could not get a new Kerberos ticket for {}: {}", principal, e.toString());
    }
  }
}
