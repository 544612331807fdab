package dev.spindle.yarn.files;

import dev.spindle.core.settings.Settings;
import java.nio.file.Path;
import java.util.List;

/** Fetches Maven packages. Its provider is kept off the class path, in a folder of its own. */
public interface PackageResolver {
  /** Returns the jars of {@link FileSettings#PACKAGES} and of all that they need at run time. */
  List<Path> resolve(Settings settings);
}
