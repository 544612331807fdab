package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/** The user's jars, which must be on the submitter's machine. */
public final class LocalJars {
  private static final Pattern OTHER_SCHEME = Pattern.compile("local:|[a-zA-Z][\\w+.-]*://");

  private LocalJars() {}

  /** Takes a path or a {@code file:} URI, and refuses what is not a readable file. */
  public static Path resolve(String name) {
    Path jar = toPath(name).toAbsolutePath();
    if (!Files.exists(jar)) {
      throw new SpindleException("The jar " + jar + " does not exist.");
    }
    if (!Files.isRegularFile(jar) || !Files.isReadable(jar)) {
      throw new SpindleException("The jar " + jar + " is not a file that you can read.");
    }
    return jar;
  }

  private static Path toPath(String name) {
    if (name.startsWith("file:")) {
      try {
        return Path.of(URI.create(name.replace(" ", "%20")));
      } catch (IllegalArgumentException e) {
        throw new SpindleException(
            "%s is not a URI of a local file: %s.".formatted(name, e.getMessage()));
      }
    }
    if (OTHER_SCHEME.matcher(name).lookingAt()) {
      throw new SpindleException(
          "Spindle takes jars only from this machine. Copy " + name + " here, and give its path.");
    }
    return Path.of(name);
  }

  /** Returns the manifest's Main-Class. Refuses a file that is not a jar. */
  public static Optional<String> mainClass(Path jar) {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      return Optional.ofNullable(file.getManifest())
          .map(manifest -> manifest.getMainAttributes().getValue("Main-Class"));
    } catch (IOException e) {
      throw new SpindleException(
          "%s is not a jar (%s). Spindle runs Java programs only.".formatted(jar, e.getMessage()));
    }
  }
}
