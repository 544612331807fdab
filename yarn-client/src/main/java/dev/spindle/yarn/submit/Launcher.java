package dev.spindle.yarn.submit;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.event.Secrets;
import dev.spindle.core.launcher.LauncherLink;
import dev.spindle.core.settings.Compatibility;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.StorageSettings;
import dev.spindle.executor.launch.ClassPaths;
import dev.spindle.executor.launch.JvmOptions;
import dev.spindle.yarn.client.HadoopFolders;
import dev.spindle.yarn.client.Installation;
import dev.spindle.yarn.program.DriverSettings;
import dev.spindle.yarn.program.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The first JVM of {@code yarn-submit}. Every command waits for it, so it loads neither Hadoop nor
 * logging.
 *
 * <p>It answers the script on standard output, each word after a NUL: {@code print} and a text, or
 * {@code java}, the encoded program, a library path, and the next JVM's options and main class.
 */
public final class Launcher {
  private static final long SUBMITTER_HEAP = 256L << 20;
  private static final char UNDECODABLE = 0xFFFD;

  private Launcher() {}

  public static void main(String[] args) throws IOException {
    // picocli would load a converter for each of these types.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    try {
      String words =
          "\0"
              + String.join(
                  "\0",
                  answer(new SubmitOptions(LauncherLink.arguments(args)), Installation.current()));
      System.out.writeBytes(words.getBytes(System.getProperty("sun.jnu.encoding")));
      System.out.flush();
    } catch (SpindleException e) {
      System.err.println("Error: " + e.getMessage());
      System.exit(1);
    }
  }

  private static List<String> answer(SubmitOptions options, Installation installation)
      throws IOException {
    if (options.has("--help")) {
      return List.of("print", options.usage());
    }
    if (options.has("--version")) {
      // Livy reads whatever first follows the word "version" as Spark's, and wants Scala's too.
      return List.of(
          "print",
          "Spindle %s, for Spark's Java API version %s\nScala version 2.13, Java %s\n"
              .formatted(
                  installation.version(), Compatibility.API_VERSION, Runtime.version().feature()));
    }
    ProgramBuilder builder =
        new ProgramBuilder(
            installation.settingsFolder(),
            new SettingsCheck(() -> SettingDeclarations.owners(installation)),
            Launcher::warn);
    for (String flag : List.of("--kill", "--status")) {
      if (options.has(flag)) {
        Program order =
            new Program(
                "",
                List.of(),
                List.of(flag, options.value(flag).orElseThrow()),
                builder.settings(options));
        return java(order, "", submitterOptions(), "Control", installation);
      }
    }
    Program program = builder.build(options);
    Settings settings = program.settings();
    if (settings.get(CoreSettings.MASTER).equals("yarn")) {
      HadoopFolders.requireCluster();
    }
    if (program.arguments().stream().anyMatch(argument -> argument.indexOf(UNDECODABLE) >= 0)) {
      warn(
          "An argument is not text in the locale's encoding, so Java has replaced some of its bytes. Check LANG and LC_ALL.");
    }
    if (settings.get(DriverSettings.VERBOSE)) {
      describe(program);
    }
    return settings.get(DriverSettings.DEPLOY_MODE).equals("cluster")
        ? java(program, "", submitterOptions(), "Submit", installation)
        : java(
            program,
            settings.get(DriverSettings.LIBRARY_PATH),
            driverOptions(settings),
            "Submit",
            installation);
  }

  /** The main class is named as text, so that this JVM does not load it. */
  private static List<String> java(
      Program program,
      String libraryPath,
      List<String> options,
      String mainClass,
      Installation installation)
      throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of("java", Base64.getEncoder().encodeToString(program.toBytes()), libraryPath));
    words.addAll(options);
    words.addAll(
        List.of(
            "-cp",
            classPath(installation, program.settings()),
            Launcher.class.getPackageName() + "." + mainClass));
    return words;
  }

  private static void warn(String warning) {
    System.err.println("Warning: " + warning);
  }

  private static List<String> submitterOptions() {
    return JvmOptions.of(SUBMITTER_HEAP, "-XX:+UseSerialGC -XX:TieredStopAtLevel=1");
  }

  private static List<String> driverOptions(Settings settings) {
    // Only a limit, and with a local master the driver holds the cache.
    return JvmOptions.of(
        settings.get(DriverSettings.MEMORY),
        StorageSettings.offHeapBytes(settings),
        DriverSettings.javaOptions(settings));
  }

  /** The extra entries are here as well as in the program's loader, for Hadoop's connectors. */
  private static String classPath(Installation installation, Settings settings) {
    List<Path> entries = new ArrayList<>(List.of(installation.mainJar()));
    ClassPaths.split(settings.get(DriverSettings.CLASS_PATH))
        .forEach(entry -> entries.add(Path.of(entry)));
    entries.addAll(List.of(installation.settingsFolder(), installation.defaultsFolder()));
    entries.addAll(HadoopFolders.named());
    return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  private static void describe(Program program) {
    Secrets secrets = new Secrets(program.settings());
    System.err.println("Arguments: " + secrets.hideInArguments(program.arguments()));
    System.err.println("Settings:");
    secrets
        .hideIn(program.settings().asMap())
        .forEach((key, value) -> System.err.println("  " + key + "=" + value));
  }
}
