package dev.spindle.yarn.files;

import dev.spindle.core.common.Folders;
import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.logging.log4j.LogManager;
import org.jspecify.annotations.Nullable;

/** Brings files to this machine, into a private folder that lasts as long as the JVM. */
final class LocalCopies {
  /** After every hook that may still run the program's code. */
  private static final int HOOK_PRIORITY = -1;

  private final Sources sources;
  private @Nullable Path root;
  private int made;

  LocalCopies(Sources sources) {
    this.sources = sources;
  }

  /** Returns a path that ends in the location's name. */
  Path file(Location location) throws IOException {
    Path copy = anywhere(location);
    return copy.endsWith(location.name())
        ? copy
        : Files.createSymbolicLink(newPath(location.name()), copy);
  }

  /** Returns a folder that has the location's name. */
  Path unpacked(Location archive) throws IOException, InterruptedException {
    Path file = anywhere(archive);
    Path folder = newPath(archive.name());
    try {
      ArchiveKind.of(archive).unpack(file, folder);
    } catch (IOException e) {
      throw new SpindleException(
          "Cannot unpack %s: %s".formatted(archive.shown(), e.getMessage()), e);
    }
    return folder;
  }

  /** Returns the file itself if it is on this machine. */
  Path anywhere(Location location) throws IOException {
    if (location.isHere() || location.isOnEveryNode()) {
      return location.localPath();
    }
    Path copy = newPath(Location.of(location.uri()).name());
    try {
      sources.copy(
          location,
          new Sources.Sink() {
            @Override
            public void folder(String name) throws IOException {
              Files.createDirectory(copy.resolve(name));
            }

            @Override
            public void file(String name, InputStream content) throws IOException {
              Files.copy(content, copy.resolve(name));
              copy.resolve(name).toFile().setExecutable(true); // As in a container.
            }
          });
    } catch (IOException e) {
      throw Sources.unreadable(location, e);
    }
    return copy;
  }

  private Path newPath(String name) throws IOException {
    if (root == null) {
      Path created = Files.createTempDirectory("spindle-files-");
      ShutdownHookManager.get().addShutdownHook(() -> remove(created), HOOK_PRIORITY);
      root = created;
    }
    return Files.createDirectory(root.resolve(Integer.toString(made++))).resolve(name);
  }

  private static void remove(Path folder) {
    try {
      Folders.deleteRecursively(folder);
    } catch (IOException e) {
      LogManager.getLogger(LocalCopies.class).warn("Could not remove {}: {}", folder, e.toString());
    }
  }
}
