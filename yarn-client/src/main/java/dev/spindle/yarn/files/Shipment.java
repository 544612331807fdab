package dev.spindle.yarn.files;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.container.ContainerLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that a program is given, with no glob left and no name used twice.
 *
 * @param jars in the order of the class path
 */
public record Shipment(List<Location> jars, List<Location> files, List<Location> archives) {
  /** A NodeManager writes names between double quotes in a script, unescaped. */
  private static final Pattern UNUSABLE_NAME = Pattern.compile("[\"$`\\\\:/\\p{Cntrl}]|^\\.{0,2}$");

  public Shipment {
    archives.forEach(ArchiveKind::of);
    Map<String, Location> byName = new HashMap<>();
    for (Location location : Stream.concat(files.stream(), archives.stream()).toList()) {
      if (!isUsable(location.name())) {
        throw new SpindleException(
            "%s cannot be named '%s' in a working folder. Write #NAME after it, with a name that has none of \" $ ` \\ : / and is not tmp or one of YARN's."
                .formatted(location.shown(), location.name()));
      }
      Location other = byName.put(location.name(), location);
      if (other != null) {
        throw new SpindleException(
            "%s and %s would both be named %s. Write #NAME after one of them."
                .formatted(other.shown(), location.shown(), location.name()));
      }
    }
  }

  /** Reads what {@link #noteIn} wrote. */
  public static Shipment notedIn(Settings settings) {
    return new Shipment(
        Location.parseAll(settings.get(FileSettings.YARN_JARS)),
        Location.parseAll(settings.get(FileSettings.YARN_FILES)),
        Location.parseAll(settings.get(FileSettings.YARN_ARCHIVES)));
  }

  Settings noteIn(Settings settings) {
    return settings
        .with(FileSettings.YARN_JARS.key(), Location.join(jars))
        .with(FileSettings.YARN_FILES.key(), Location.join(files))
        .with(FileSettings.YARN_ARCHIVES.key(), Location.join(archives));
  }

  /** The names of the files and archives. */
  public List<String> names() {
    return Stream.concat(files.stream(), archives.stream()).map(Location::name).toList();
  }

  /** Returns the jars, each under its own name if a container's working folder can have that. */
  public List<Location> jarsInContainers() {
    Set<String> taken = new HashSet<>(names());
    List<Location> named = new ArrayList<>();
    for (Location jar : jars) {
      Location unique = jar;
      for (int number = 1;
          !files.contains(unique) && !(isUsable(unique.name()) && taken.add(unique.name()));
          number++) {
        unique = new Location(jar.uri(), number + "-" + jar.name().replaceAll("[^\\w.-]", "_"));
      }
      named.add(unique);
    }
    return named;
  }

  private static boolean isUsable(String name) {
    return !UNUSABLE_NAME.matcher(name).find() && !ContainerLayout.isReserved(name);
  }
}
