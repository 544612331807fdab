package dev.spindle.tools;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.settings.WebSettings;
import dev.spindle.ui.history.HistoryServer;
import dev.spindle.yarn.client.Installation;
import dev.spindle.yarn.container.KerberosSettings;
import dev.spindle.yarn.security.Login;
import dev.spindle.yarn.submit.DefaultSettings;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the history server until the process is ended. */
@Command(
    name = "history",
    description = "Serves the web UI of finished applications, from their event logs.")
final class HistoryCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description =
          "The event logs. By default spark.history.fs.logDirectory, or else spark.eventLog.dir.")
  @Nullable String folder;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "By default 18080; 0 takes any free one.")
  @Nullable String port;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "By default 127.0.0.1; 0.0.0.0 lets other machines in.")
  @Nullable String bindAddress;

  @Option(
      names = {"-c", "--conf"},
      paramLabel = "KEY=VALUE",
      description = "A setting, in place of that in the defaults files.")
  Map<String, String> given = new HashMap<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<String, String> values =
        new HashMap<>(DefaultSettings.in(Installation.current().settingsFolder()));
    values.putAll(given);
    override(values, WebSettings.HISTORY_FOLDER, folder);
    override(values, WebSettings.HISTORY_PORT, port);
    override(values, WebSettings.HISTORY_BIND_ADDRESS, bindAddress);
    Settings settings = new Settings(values);
    logIn(settings);
    try (HistoryServer server = HistoryServer.start(settings)) {
      System.out.println("The history server is at " + server.url() + "/");
      Thread.currentThread().join();
    }
    return 0;
  }

  /** The server has a login of its own, whatever the defaults say of submitters. */
  private static void logIn(Settings settings) throws IOException {
    Optional<String> principal = settings.find(WebSettings.HISTORY_PRINCIPAL);
    Optional<String> keytab = settings.find(WebSettings.HISTORY_KEYTAB);
    if (principal.isPresent() != keytab.isPresent()) {
      throw new SpindleException(
          "Set both spark.history.kerberos.principal and spark.history.kerberos.keytab, or neither.");
    }
    if (keytab.isPresent()) {
      Login.asSubmitter(
          new Settings(
              Map.of(
                  KerberosSettings.PRINCIPAL.key(),
                  principal.orElseThrow(),
                  KerberosSettings.KEYTAB.key(),
                  keytab.get())));
    }
  }

  private static void override(
      Map<String, String> values, Setting<?> setting, @Nullable String value) {
    if (value != null) {
      values.put(setting.key(), value);
    }
  }
}
