package dev.spindle.core.driver;

import dev.spindle.core.common.Folders;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** The driver's own local folders, private to the user. */
final class ScratchFolders implements AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(ScratchFolders.class);

  private final List<Path> folders = new ArrayList<>();

  ScratchFolders(Settings settings, String contextId) {
    List<String> configured = settings.find(CoreSettings.LOCAL_DIRS).orElse(List.of());
    for (String parent :
        configured.isEmpty() ? List.of(System.getProperty("java.io.tmpdir")) : configured) {
      try {
        folders.add(
            Files.createTempDirectory(
                Files.createDirectories(Path.of(parent)), "spindle-" + contextId + "-"));
      } catch (IOException e) {
        close();
        throw new SpindleException(
            "Cannot create a folder in "
                + parent
                + " ("
                + e
                + "). Set "
                + CoreSettings.LOCAL_DIRS.key()
                + " to one that you can write.",
            e);
      }
    }
  }

  List<Path> all() {
    return List.copyOf(folders);
  }

  @Override
  public void close() {
    for (Path folder : folders) {
      try {
        Folders.deleteRecursively(folder);
      } catch (IOException e) {
        LOG.warn("Cannot delete {}: {}", folder, e.toString());
      }
    }
  }
}
