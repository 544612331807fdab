package dev.spindle.yarn.container;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.time.Duration;
import java.util.List;

/** Who an application runs as. */
public final class KerberosSettings {
  public static final Setting<String> PRINCIPAL =
      new Setting<>(
          "spark.kerberos.principal",
          SettingType.TEXT,
          null,
          "The Kerberos principal to log in as, with spark.kerberos.keytab.");

  public static final Setting<String> KEYTAB =
      new Setting<>(
          "spark.kerberos.keytab",
          SettingType.TEXT,
          null,
          "The keytab of spark.kerberos.principal.");

  public static final Setting<String> PROXY_USER =
      new Setting<>(
          "spindle.submit.proxyUser",
          SettingType.TEXT,
          null,
          "The user on whose behalf the application runs, as --proxy-user gives it.");

  public static final Setting<String> RENEWAL_SOURCE =
      new Setting<>(
          "spark.kerberos.renewal.credentials",
          SettingType.oneOf("keytab", "ccache"),
          "keytab",
          "What the driver fetches new delegation tokens with: the keytab if one is given, or in client mode the ticket cache, which something else must keep fresh.");

  public static final Setting<Double> RENEWAL_RATIO =
      new Setting<>(
          "spark.security.credentials.renewalRatio",
          SettingType.FRACTION,
          "0.75",
          "The share of their life after which delegation tokens are replaced.");

  public static final Setting<Duration> RENEWAL_RETRY_WAIT =
      new Setting<>(
          "spark.security.credentials.retryWait",
          SettingType.duration("s"),
          "1m",
          "The pause after a failure to fetch new delegation tokens.");

  public static final Setting<List<String>> MENTIONED_FILE_SYSTEMS =
      new Setting<>(
          "spindle.kerberos.mentionedFileSystems",
          SettingType.LIST,
          "",
          "File systems for which tokens are fetched if they can be. By default, those that the program's arguments name. Set it to nothing to leave those alone.");

  private KerberosSettings() {}
}
