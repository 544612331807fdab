package dev.spindle.tools;

import dev.spindle.core.settings.Setting;
import dev.spindle.yarn.client.Installation;
import dev.spindle.yarn.submit.SettingDeclarations;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Writes the settings reference from the declarations in Spindle's jars. */
@Command(name = "settings", description = "Prints every setting, as Markdown.")
final class SettingsCommand implements Callable<Integer> {
  private static final String INTRODUCTION =
      """
      # Settings

      <!-- Written by `spindle settings` from the declarations in the code. Do not edit. -->

      A setting can be given in these places. A later one wins.

      1. `conf/spark-defaults.conf`, then `conf/spindle-defaults.conf`; or `--properties-file` instead
      2. `--conf KEY=VALUE`
      3. a flag of `yarn-submit`, such as `--executor-memory`
      4. the program's `SparkConf`

      Names and units are Spark's, except for those that start with `spindle.`. Three prefixes pass
      values on: `spark.hadoop.KEY` sets a Hadoop property, `spark.executorEnv.NAME` an environment
      variable of executors, and `spark.yarn.appMasterEnv.NAME` one of the ApplicationMaster.
      """;

  @Override
  public Integer call() {
    StringBuilder page = new StringBuilder(INTRODUCTION);
    for (Class<?> owner : SettingDeclarations.owners(Installation.current())) {
      List<Setting<?>> settings = SettingDeclarations.in(owner);
      if (!settings.isEmpty()) {
        page.append("\n## ").append(title(owner)).append("\n\n");
        page.append("| Setting | Default | Value | Meaning |\n|---|---|---|---|\n");
        settings.stream()
            .sorted(Comparator.comparing(Setting::key))
            .forEach(setting -> page.append(row(setting)));
      }
    }
    System.out.print(page);
    return 0;
  }

  private static String title(Class<?> owner) {
    return owner
        .getSimpleName()
        .replaceFirst("Settings$", "")
        .replace("Yarn", "YARN")
        .replace("Api", "API")
        .replace("InputOutput", "Input and output");
  }

  private static String row(Setting<?> setting) {
    String byDefault = Objects.requireNonNullElse(setting.defaultText(), "");
    return "| `%s` | %s | %s | %s |\n"
        .formatted(
            setting.key(),
            byDefault.isEmpty() ? "" : "`" + byDefault + "`",
            cell(setting.type().description()),
            cell(setting.help()));
  }

  private static String cell(String text) {
    return text.replaceAll("[|*<]", "\\\\$0");
  }
}
