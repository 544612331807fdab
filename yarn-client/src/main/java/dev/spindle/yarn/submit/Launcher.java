package dev.spindle.yarn.submit;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.launcher.LauncherLink;
import dev.spindle.core.settings.Compatibility;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.StorageSettings;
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
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The first JVM of {@code yarn-submit}. Every command waits for it, so it loads neither Hadoop nor
 * logging.
 *
 * <p>It answers the script on standard output, each word after a NUL: {@code print} and a text, or
 * {@code java}, the encoded program and the options of the next JVM.
 */
public final class Launcher {
  private static final long SUBMITTER_HEAP = 256L << 20;
  private static final Pattern SECRET = Pattern.compile(Compatibility.SECRET_REGEX);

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
      // Schedulers read whatever follows the word "version" as Spark's.
      return List.of(
          "print",
          "Spindle "
              + installation.version()
              + ", for Spark's Java API version "
              + Compatibility.API_VERSION
              + "\n");
    }
    Program program = program(options, installation);
    Settings settings = program.settings();
    if (settings.get(CoreSettings.MASTER).equals("yarn")) {
      HadoopFolders.requireCluster();
    }
    List<String> words =
        new ArrayList<>(List.of("java", Base64.getEncoder().encodeToString(program.toBytes())));
    words.addAll(javaOptions(settings));
    words.addAll(List.of("-cp", classPath(installation)));
    return words;
  }

  /** Returns what the command line asks for. Warnings go to standard error. */
  static Program program(SubmitOptions options, Installation installation) {
    Program program =
        new ProgramBuilder(
                installation.settingsFolder(), warning -> System.err.println("Warning: " + warning))
            .build(options);
    if (program.settings().get(DriverSettings.VERBOSE)) {
      describe(program);
    }
    return program;
  }

  private static List<String> javaOptions(Settings settings) {
    if (settings.get(DriverSettings.DEPLOY_MODE).equals("cluster")) {
      return JvmOptions.of(SUBMITTER_HEAP, "-XX:+UseSerialGC -XX:TieredStopAtLevel=1");
    }
    // Only a limit, and with a local master the driver holds the cache.
    return JvmOptions.of(
        settings.get(DriverSettings.MEMORY),
        StorageSettings.offHeapBytes(settings),
        settings.get(DriverSettings.JAVA_OPTIONS));
  }

  private static String classPath(Installation installation) {
    List<Path> entries =
        new ArrayList<>(
            List.of(
                installation.mainJar(),
                installation.settingsFolder(),
                installation.defaultsFolder()));
    entries.addAll(HadoopFolders.named());
    return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  private static void describe(Program program) {
    System.err.println("Main class: " + program.mainClass());
    System.err.println("Jars: " + program.jars());
    System.err.println("Arguments: " + program.arguments());
    System.err.println("Settings:");
    program
        .settings()
        .asMap()
        .forEach(
            (key, value) ->
                System.err.println(
                    "  " + key + "=" + (SECRET.matcher(key + value).find() ? "(hidden)" : value)));
  }
}
