package dev.spindle.core.settings;

import java.util.List;
import java.util.Optional;

/** Settings of the web UI and the history server. */
public final class WebSettings {
  public static final Setting<Boolean> ENABLED =
      new Setting<>(
          "spark.ui.enabled", SettingType.BOOLEAN, "true", "Whether the driver serves the web UI.");

  public static final Setting<Integer> PORT =
      new Setting<>(
          "spark.ui.port",
          SettingType.atLeast(0),
          "4040",
          "The first port that the web UI tries; 0 takes any free one.");

  public static final Setting<Integer> PORT_RETRIES =
      new Setting<>(
          "spark.port.maxRetries",
          SettingType.atLeast(0),
          "16",
          "How many ports after spark.ui.port are tried before any free one is taken.");

  public static final Setting<Boolean> THREAD_DUMPS =
      new Setting<>(
          "spark.ui.threadDumpsEnabled",
          SettingType.BOOLEAN,
          "true",
          "Whether the web UI offers thread dumps.");

  public static final Setting<Boolean> ACLS_ENABLED =
      new Setting<>(
          "spark.acls.enable",
          SettingType.BOOLEAN,
          "false",
          "Whether only the application's user and those in the view and admin lists may see its web UI.");

  public static final Setting<List<String>> VIEW_USERS =
      list("spark.ui.view.acls", "Users who may see the web UI; * is everybody.");

  public static final Setting<List<String>> VIEW_GROUPS =
      list("spark.ui.view.acls.groups", "Groups whose members may see the web UI.");

  public static final Setting<List<String>> ADMIN_USERS =
      list("spark.admin.acls", "Administrators, who may see the web UI.");

  public static final Setting<List<String>> ADMIN_GROUPS =
      list("spark.admin.acls.groups", "Groups of administrators, who may see the web UI.");

  public static final Setting<String> HISTORY_ADDRESS =
      new Setting<>(
          "spark.yarn.historyServer.address",
          SettingType.TEXT,
          null,
          "The history server, as host:port or a URL. YARN's link leads there once the application has ended.");

  public static final Setting<String> HISTORY_FOLDER =
      new Setting<>(
          "spark.history.fs.logDirectory",
          SettingType.TEXT,
          null,
          "The folder of event logs that the history server shows. By default spark.eventLog.dir.");

  public static final Setting<Integer> HISTORY_PORT =
      new Setting<>(
          "spark.history.ui.port",
          SettingType.atLeast(0),
          "18080",
          "The history server's port; 0 takes any free one.");

  public static final Setting<String> HISTORY_BIND_ADDRESS =
      new Setting<>(
          "spindle.history.bindAddress",
          SettingType.TEXT,
          "127.0.0.1",
          "The address on which the history server listens; 0.0.0.0 is all of the machine's.");

  public static final Setting<Integer> HISTORY_RETAINED =
      new Setting<>(
          "spark.history.retainedApplications",
          SettingType.atLeast(1),
          "10",
          "How many opened applications the history server keeps in memory.");

  public static final Setting<Boolean> HISTORY_ACLS_ENABLED =
      new Setting<>(
          "spark.history.ui.acls.enable",
          SettingType.BOOLEAN,
          null,
          "Whether the history server applies each application's view and admin lists. By default, where the application had spark.acls.enable.");

  public static final Setting<List<String>> HISTORY_ADMIN_USERS =
      list("spark.history.ui.admin.acls", "Users who may see every application's history.");

  public static final Setting<List<String>> HISTORY_ADMIN_GROUPS =
      list(
          "spark.history.ui.admin.acls.groups",
          "Groups whose members may see every application's history.");

  public static final Setting<String> HISTORY_USER_HEADER =
      new Setting<>(
          "spindle.history.userHeader",
          SettingType.TEXT,
          null,
          "The HTTP header in which an authenticating proxy names the user to the history server.");

  public static final Setting<List<String>> HISTORY_PROXIES =
      new Setting<>(
          "spindle.history.proxyHosts",
          SettingType.LIST,
          "localhost",
          "The hosts from which spindle.history.userHeader is believed.");

  public static final Setting<String> HISTORY_PRINCIPAL =
      new Setting<>(
          "spark.history.kerberos.principal",
          SettingType.TEXT,
          null,
          "The Kerberos principal as which the history server reads the logs.");

  public static final Setting<String> HISTORY_KEYTAB =
      new Setting<>(
          "spark.history.kerberos.keytab",
          SettingType.TEXT,
          null,
          "The file with that principal's keys. Without it, the history server uses its user's ticket.");

  private WebSettings() {}

  /** Where YARN's link leads once an attempt has ended, if there is a history server. */
  public static Optional<String> historyUrl(Settings settings, String applicationId) {
    return settings
        .find(HISTORY_ADDRESS)
        .map(address -> address.contains("://") ? address : "http://" + address)
        .map(server -> server.replaceFirst("/+$", "") + "/history/" + applicationId + "/");
  }

  private static Setting<List<String>> list(String key, String help) {
    return new Setting<>(key, SettingType.LIST, "", help);
  }
}
