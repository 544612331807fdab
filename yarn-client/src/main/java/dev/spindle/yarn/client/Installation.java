package dev.spindle.yarn.client;

import dev.spindle.yarn.container.ContainerLayout;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** The distribution from which this JVM runs. */
public record Installation(Path home) {
  public static Installation current() {
    try {
      Path jar =
          Path.of(Installation.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return new Installation(jar.resolve("../..").normalize());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  public Path lib() {
    return home.resolve("lib");
  }

  /** The jars that fetch Maven packages, which are not among {@link #jars}. */
  Path packagesFolder() {
    return lib().resolve("packages");
  }

  public Path mainJar() {
    return lib().resolve(ContainerLayout.MAIN_JAR);
  }

  /** The main jar and those that its manifest lists, which are all that a container needs. */
  public List<Path> jars() throws IOException {
    List<Path> jars = new ArrayList<>(List.of(mainJar()));
    for (String name : manifestValue(Attributes.Name.CLASS_PATH).split(" ", -1)) {
      jars.add(lib().resolve(name));
    }
    return jars;
  }

  public String version() throws IOException {
    return manifestValue(Attributes.Name.IMPLEMENTATION_VERSION);
  }

  private String manifestValue(Attributes.Name name) throws IOException {
    try (JarFile jar = new JarFile(mainJar().toFile())) {
      return jar.getManifest().getMainAttributes().getValue(name);
    }
  }

  public Path settingsFolder() {
    String chosen = System.getenv().getOrDefault("SPINDLE_CONF_DIR", "");
    return chosen.isEmpty() ? home.resolve("conf") : Path.of(chosen).toAbsolutePath();
  }

  /** Where the logging configuration is found if the settings folder has none. */
  public Path defaultsFolder() {
    return lib().resolve("defaults");
  }
}
