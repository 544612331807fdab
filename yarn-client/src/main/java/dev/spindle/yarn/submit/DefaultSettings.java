package dev.spindle.yarn.submit;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Reads files of settings. */
public final class DefaultSettings {
  /** A later file wins. */
  private static final List<String> FILES = List.of("spark-defaults.conf", "spindle-defaults.conf");

  private DefaultSettings() {}

  /** Returns the site's defaults, from those of the usual files that the folder has. */
  public static Map<String, String> in(Path settingsFolder) {
    Map<String, String> values = new HashMap<>();
    FILES.stream()
        .map(settingsFolder::resolve)
        .filter(Files::exists)
        .forEach(file -> values.putAll(read(file)));
    return values;
  }

  static Map<String, String> read(Path file) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(Files.readString(file).replaceFirst("^\\uFEFF", "")));
    } catch (NoSuchFileException e) {
      throw new SpindleException("The properties file " + file + " does not exist.");
    } catch (IOException | IllegalArgumentException e) {
      throw new SpindleException("Cannot read %s as properties in UTF-8: %s".formatted(file, e));
    }
    Map<String, String> values = new HashMap<>();
    properties
        .stringPropertyNames()
        .forEach(key -> values.put(key, properties.getProperty(key).strip()));
    return values;
  }
}
