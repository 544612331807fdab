package dev.spindle.yarn.container;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;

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

  private KerberosSettings() {}
}
