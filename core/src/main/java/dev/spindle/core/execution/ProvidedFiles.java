package dev.spindle.core.execution;

import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The files that were put on this machine for the program before it started. */
public final class ProvidedFiles {
  private ProvidedFiles() {}

  /** Returns the text of {@link CoreSettings#PROVIDED_FILES}. */
  public static String toSetting(List<Path> files) {
    return files.stream()
        .map(file -> URLEncoder.encode(file.toString(), StandardCharsets.UTF_8).replace("%2F", "/"))
        .collect(Collectors.joining(","));
  }

  /** Makes them look as if they had been added to the context. Returns {@code root}. */
  public static Path linkInto(Path root, Settings settings) {
    try {
      for (String text : settings.get(CoreSettings.PROVIDED_FILES)) {
        Path file = Path.of(URLDecoder.decode(text, StandardCharsets.UTF_8)).toAbsolutePath();
        Path link = Files.createDirectories(root).resolve(file.getFileName());
        if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
          Files.createSymbolicLink(link, file);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return root;
  }
}
