package dev.spindle.api.context;

import dev.spindle.core.common.SpindleException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Optional;

/** Finds the jar that a class came from. */
public final class ClassJars {
  private ClassJars() {}

  public static Optional<String> of(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    if (source == null
        || source.getLocation() == null
        || !source.getLocation().getProtocol().equals("file")) {
      return Optional.empty();
    }
    try {
      return Optional.of(Path.of(source.getLocation().toURI()))
          .filter(Files::isRegularFile)
          .map(Path::toString);
    } catch (URISyntaxException e) {
      throw new SpindleException("Cannot tell which file " + source.getLocation() + " is.", e);
    }
  }
}
