package dev.spindle.yarn.files;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.execution.ProvidedFiles;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.launch.ApplicationClassLoader;
import dev.spindle.executor.launch.ClassPaths;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.yarn.program.DriverSettings;
import dev.spindle.yarn.program.Program;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Finds the files that a command line names, and makes the program ready to start. */
public final class ProgramFiles {
  private ProgramFiles() {}

  /**
   * Returns a program with a main class, whose settings hold its {@link Shipment}. In cluster mode
   * nothing is downloaded, and it has jars only if all of them are on this machine.
   *
   * @param resolverFolder holds the jars of the {@link PackageResolver}
   */
  public static Program resolve(Program asked, Path resolverFolder)
      throws IOException, InterruptedException {
    Settings settings = asked.settings();
    Sources sources = new Sources(settings);
    Set<Location> jars = new LinkedHashSet<>(sources.find(settings.get(FileSettings.YARN_JARS)));
    List<Location> files = sources.find(settings.get(FileSettings.YARN_FILES));
    List<Location> archives = sources.find(settings.get(FileSettings.YARN_ARCHIVES));
    if (!settings.get(FileSettings.PACKAGES).isEmpty()) {
      packages(settings, resolverFolder).forEach(jar -> jars.add(Location.of(jar)));
    }
    Shipment shipment = new Shipment(List.copyOf(jars), files, archives);
    settings = shipment.noteIn(settings);

    LocalCopies copies = new LocalCopies(sources);
    boolean driverIsHere = settings.get(DriverSettings.DEPLOY_MODE).equals("client");
    List<Path> classPath = new ArrayList<>();
    if (driverIsHere || jars.stream().allMatch(Location::isHere)) {
      for (Location jar : jars) {
        classPath.add(copies.anywhere(jar));
      }
    }
    if (driverIsHere && !shipment.names().isEmpty()) {
      settings = settings.with(CoreSettings.PROVIDED_FILES.key(), provide(shipment, copies));
    }
    String mainClass = mainClass(asked, shipment.jars(), classPath, copies);
    String name = settings.find(CoreSettings.APP_NAME).orElse(mainClass);
    return new Program(
        mainClass, classPath, asked.arguments(), settings.with(CoreSettings.APP_NAME.key(), name));
  }

  /** Returns a context's settings, with the program's shipment and what the program has added. */
  public static Settings withAdditions(Program resolved, Settings context) {
    Sources sources = new Sources(context);
    List<String> jars = new ArrayList<>(both(FileSettings.YARN_JARS, resolved, context));
    for (Location jar : Location.parseAll(context.get(ExecutorSettings.JARS))) {
      if (!resolved.jars().contains(jar.localPath())) {
        jars.add(jar.toString());
      }
    }
    return new Shipment(
            sources.find(jars),
            sources.find(both(FileSettings.YARN_FILES, resolved, context)),
            sources.find(both(FileSettings.YARN_ARCHIVES, resolved, context)))
        .noteIn(context);
  }

  private static List<String> both(Setting<List<String>> list, Program resolved, Settings context) {
    return Stream.concat(resolved.settings().get(list).stream(), context.get(list).stream())
        .distinct()
        .toList();
  }

  private static String provide(Shipment shipment, LocalCopies copies)
      throws IOException, InterruptedException {
    List<Path> provided = new ArrayList<>();
    for (Location file : shipment.files()) {
      provided.add(copies.file(file));
    }
    for (Location archive : shipment.archives()) {
      provided.add(copies.unpacked(archive));
    }
    return ProvidedFiles.toSetting(provided);
  }

  private static List<Path> packages(Settings settings, Path resolverFolder) throws IOException {
    try (ApplicationClassLoader loader =
        new ApplicationClassLoader(
            ClassPaths.jarsIn(resolverFolder), ProgramFiles.class.getClassLoader())) {
      return ServiceLoader.load(PackageResolver.class, loader)
          .findFirst()
          .orElseThrow(
              () ->
                  new SpindleException(
                      "--packages needs the jars of %s, which this installation lacks. Give the jars with --jars."
                          .formatted(resolverFolder)))
          .resolve(settings);
    }
  }

  private static String mainClass(
      Program asked, List<Location> jars, List<Path> classPath, LocalCopies copies)
      throws IOException {
    if (!asked.mainClass().isEmpty()) {
      // A jar that was cut short would otherwise only seem to lack the class.
      jars.stream()
          .limit(1)
          .filter(Location::isHere)
          .forEach(jar -> manifestClass(jar, jar.localPath()));
      return asked.mainClass();
    }
    Location first = jars.get(0);
    return manifestClass(first, classPath.isEmpty() ? copies.anywhere(first) : classPath.get(0))
        .orElseThrow(
            () ->
                new SpindleException(
                    "The manifest of %s names no main class. Give one with --class."
                        .formatted(first.name())));
  }

  /** Refuses a file that is not a jar. */
  private static Optional<String> manifestClass(Location location, Path jar) {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      return Optional.ofNullable(file.getManifest())
          .map(manifest -> manifest.getMainAttributes().getValue("Main-Class"));
    } catch (NoSuchFileException e) {
      throw new SpindleException(
          "%s is not on this machine, so its main class is unknown. Give it with --class."
              .formatted(location.shown()));
    } catch (IOException e) {
      throw new SpindleException(
          "%s is not a jar (%s). Spindle runs Java programs only."
              .formatted(location.shown(), e.getMessage()));
    }
  }
}
