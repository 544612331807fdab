package dev.spindle.yarn.submit;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Setting;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.yarn.container.KerberosSettings;
import dev.spindle.yarn.container.YarnSettings;
import dev.spindle.yarn.files.FileSettings;
import dev.spindle.yarn.program.DriverSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The command line of {@code yarn-submit}. Built without annotations, which are slow to read. */
final class SubmitOptions {
  /** A flag that is short for one setting. */
  private record Flag(String name, String label, String key, String help) {
    Flag(String name, String label, Setting<?> setting, String help) {
      this(name, label, setting.key(), help);
    }
  }

  /** The API declares it, since a context also acts on it. */
  static final String FILES_KEY = "spark.files";

  private static final List<Flag> FLAGS =
      List.of(
          new Flag(
              "--master",
              "MASTER",
              CoreSettings.MASTER,
              "yarn (default), local, local[N], local[*] or local-cluster[N,cores,MB]."),
          new Flag(
              "--deploy-mode",
              "MODE",
              DriverSettings.DEPLOY_MODE,
              "Run the driver here (client, the default) or in YARN (cluster)."),
          new Flag("--name", "NAME", CoreSettings.APP_NAME, "The name that YARN shows."),
          new Flag("--queue", "QUEUE", YarnSettings.QUEUE, "The YARN queue."),
          new Flag(
              "--jars",
              "JARS",
              ExecutorSettings.JARS,
              "More jars for the driver and executors, separated by commas."),
          new Flag(
              "--files",
              "FILES",
              FILES_KEY,
              "Files for every working folder, each as PATH or PATH#NAME."),
          new Flag(
              "--archives",
              "ARCHIVES",
              FileSettings.ARCHIVES,
              "Archives to unpack there, each as PATH or PATH#FOLDER."),
          new Flag(
              "--packages",
              "PACKAGES",
              FileSettings.PACKAGES,
              "More jars from Maven, each as GROUP:ARTIFACT:VERSION."),
          new Flag(
              "--exclude-packages",
              "PACKAGES",
              FileSettings.EXCLUDED_PACKAGES,
              "Their dependencies to leave out, each as GROUP:ARTIFACT."),
          new Flag(
              "--repositories",
              "URLS",
              FileSettings.REPOSITORIES,
              "Where to look for them before Maven Central."),
          new Flag(
              "--num-executors", "N", YarnSettings.EXECUTORS, "Executors to run (default: 2)."),
          new Flag(
              "--executor-cores",
              "N",
              ExecutorSettings.CORES,
              "Tasks that each runs at a time (default: 1)."),
          new Flag(
              "--executor-memory",
              "SIZE",
              ExecutorSettings.MEMORY,
              "Each one's heap, such as 2g (default: 1g)."),
          new Flag(
              "--driver-memory", "SIZE", DriverSettings.MEMORY, "The driver's heap (default: 1g)."),
          new Flag(
              "--driver-cores",
              "N",
              YarnSettings.DRIVER_CORES,
              "The driver's cores in cluster mode (default: 1)."),
          new Flag(
              "--driver-java-options",
              "OPTIONS",
              DriverSettings.JAVA_OPTIONS,
              "More options for the driver's JVM."),
          new Flag(
              "--driver-class-path",
              "PATH",
              DriverSettings.CLASS_PATH,
              "More entries for the driver's class path."),
          new Flag(
              "--driver-library-path",
              "PATH",
              DriverSettings.LIBRARY_PATH,
              "Where the driver looks for native libraries."),
          new Flag(
              "--principal",
              "NAME",
              KerberosSettings.PRINCIPAL,
              "The Kerberos principal to log in as."),
          new Flag(
              "--keytab",
              "FILE",
              KerberosSettings.KEYTAB,
              "Its keytab, from which tokens are renewed."),
          new Flag(
              "--proxy-user",
              "USER",
              KerberosSettings.PROXY_USER,
              "The user on whose behalf to run."));

  private final CommandLine command;
  private final ParseResult parsed;
  private final List<String> positionals;

  SubmitOptions(String... args) {
    command =
        new CommandLine(specification())
            .setStopAtPositional(true)
            .setExpandAtFiles(false)
            .setPosixClusteredShortOptionsAllowed(false)
            .setAllowOptionsAsOptionParameters(true)
            .setOverwrittenOptionsAllowed(true);
    try {
      parsed = command.parseArgs(args);
    } catch (ParameterException e) {
      throw new SpindleException(e.getMessage() + ". See yarn-submit --help.");
    }
    positionals = parsed.matchedPositionalValue(0, List.of());
    if (has("--remote")) {
      throw new SpindleException("Spindle has no Spark Connect, so it cannot take --remote.");
    }
  }

  private static CommandSpec specification() {
    CommandSpec spec = CommandSpec.create().name("yarn-submit");
    spec.usageMessage()
        .customSynopsis(
            "yarn-submit [OPTIONS] APP_JAR [ARGUMENTS...]",
            "       yarn-submit --status ID | --kill ID")
        .description("Runs a Spark Java program. On YARN, HADOOP_CONF_DIR names the cluster.")
        .sortOptions(false)
        .width(100)
        .longOptionsMaxWidth(32);
    spec.addOption(
        option("CLASS", "The main class (default: the jar's Main-Class).", "--class").build());
    FLAGS.forEach(flag -> spec.addOption(option(flag.label(), flag.help(), flag.name()).build()));
    spec.addOption(
        option("KEY=VALUE", "Any setting; `spindle settings` lists them.", "-c", "--conf")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .build());
    spec.addOption(
        option(
                "FILE",
                "Settings to read in place of conf/spindle-defaults.conf.",
                "--properties-file")
            .build());
    spec.addOption(
        OptionSpec.builder("--load-spark-defaults")
            .description("Read the defaults too, before that file.")
            .build());
    spec.addOption(
        option("FILE", "More settings, which win over those files.", "--extra-properties-file")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .build());
    spec.addOption(option("ID", "Print an application's state.", "--status").build());
    spec.addOption(option("ID", "Kill an application.", "--kill").build());
    spec.addOption(
        OptionSpec.builder("-v", "--verbose")
            .description("Print the settings, and every stack trace.")
            .build());
    spec.addOption(OptionSpec.builder("--version").description("Print the version.").build());
    spec.addOption(OptionSpec.builder("-h", "--help").description("Print this help.").build());
    // Flags of spark-submit that are refused, or that mean nothing on YARN.
    for (String flag : List.of("--py-files", "--remote", "--total-executor-cores")) {
      spec.addOption(OptionSpec.builder(flag).type(String.class).hidden(true).build());
    }
    spec.addOption(OptionSpec.builder("--supervise").hidden(true).build());
    return spec.addPositional(
        PositionalParamSpec.builder()
            .index("0..*")
            .arity("0..*")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .hidden(true)
            .build());
  }

  private static OptionSpec.Builder option(String label, String help, String... names) {
    return OptionSpec.builder(names).paramLabel(label).description(help).type(String.class);
  }

  boolean has(String flag) {
    return parsed.hasMatchedOption(flag);
  }

  Optional<String> value(String flag) {
    return has(flag) ? Optional.of(parsed.matchedOption(flag).getValue()) : Optional.empty();
  }

  List<String> values(String flag) {
    return parsed.matchedOptionValue(flag, List.of());
  }

  String usage() {
    return command.getUsageMessage(Help.Ansi.OFF);
  }

  String applicationJar() {
    if (positionals.isEmpty()) {
      throw new SpindleException("Name the application's jar. See yarn-submit --help.");
    }
    return positionals.get(0);
  }

  List<String> arguments() {
    return positionals.subList(1, positionals.size());
  }

  /** Returns the settings given here. A flag wins over {@code --conf}. */
  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    for (String pair : values("--conf")) {
      int equals = pair.indexOf('=');
      if (equals < 1) {
        throw new SpindleException("--conf takes KEY=VALUE, but was given '" + pair + "'.");
      }
      settings.put(pair.substring(0, equals), pair.substring(equals + 1));
    }
    for (Flag flag : FLAGS) {
      value(flag.name()).ifPresent(value -> settings.put(flag.key(), value));
    }
    value("--total-executor-cores").ifPresent(cores -> settings.put("spark.cores.max", cores));
    if (has("--supervise")) {
      settings.put("spark.driver.supervise", "true");
    }
    if (has("--verbose")) {
      settings.put(DriverSettings.VERBOSE.key(), "true");
    }
    return settings;
  }
}
