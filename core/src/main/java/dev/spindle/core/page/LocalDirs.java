package dev.spindle.core.page;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The folders, one for each disk, that an executor spreads its files over. Thread-safe. */
public final class LocalDirs {
  private static final int SUBFOLDERS = 32;

  private final List<Path> roots;
  private final Set<Path> created = ConcurrentHashMap.newKeySet();
  private final String owner;
  private final AtomicLong scratchFiles = new AtomicLong();

  /**
   * Other executors share the roots, so this one's private files carry the name of their {@code
   * owner}.
   */
  public LocalDirs(List<Path> roots, String owner) {
    this.roots = List.copyOf(roots);
    this.owner = owner;
  }

  /**
   * Where the file that has this number in a folder lies. Every executor of the node gives the same
   * answer.
   */
  public Path locate(String folder, long number, String name) {
    return roots.get((int) (number % roots.size())).resolve(folder).resolve(name);
  }

  /** Names a new private file, and creates its folder. */
  public Path newScratchFile(String purpose) throws IOException {
    long number = scratchFiles.getAndIncrement();
    Path file =
        locate(owner + "/" + number / roots.size() % SUBFOLDERS, number, purpose + "-" + number);
    Path folder = requireNonNull(file.getParent());
    if (!created.contains(folder)) {
      created.add(Files.createDirectories(folder));
    }
    return file;
  }

  /** A folder for private files that keep their own names. It is not created. */
  public Path privateFolder(String name) {
    return locate(owner, 0, name);
  }

  public void deleteFolder(String folder) throws IOException {
    for (Path root : roots) {
      Folders.deleteRecursively(root.resolve(folder));
    }
  }

  public void deletePrivateFiles() throws IOException {
    deleteFolder(owner);
  }
}
