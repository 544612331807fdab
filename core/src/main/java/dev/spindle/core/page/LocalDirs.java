package dev.spindle.core.page;

import dev.spindle.core.common.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The folders, one for each disk, that an executor spreads its files over. Thread-safe. */
public final class LocalDirs {
  private static final int SUBFOLDERS = 32;

  private final List<Path> roots;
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
   * Creates a file that every executor of the node can {@link #find}. The number chooses the disk
   * to try first.
   */
  public LocalFile create(String folder, long number, String name) throws IOException {
    return new LocalFile(places(folder, number, name), LocalFile::openNew);
  }

  /** Returns where a file lies, or where it would have been put first if it is nowhere. */
  public Path find(String folder, long number, String name) {
    List<Path> places = places(folder, number, name);
    return places.size() == 1
        ? places.get(0)
        : places.stream().filter(Files::exists).findFirst().orElse(places.get(0));
  }

  /** Creates a private file. */
  public LocalFile createScratch(String purpose) throws IOException {
    long number = scratchFiles.getAndIncrement();
    return create(owner + "/" + number / roots.size() % SUBFOLDERS, number, purpose + "-" + number);
  }

  /** A folder for private files that keep their own names. It is not created. */
  public Path privateFolder(String name) {
    return roots.get(0).resolve(owner).resolve(name);
  }

  public void deleteFolder(String folder) throws IOException {
    for (Path root : roots) {
      Folders.deleteRecursively(root.resolve(folder));
    }
  }

  public void deletePrivateFiles() throws IOException {
    deleteFolder(owner);
  }

  private List<Path> places(String folder, long number, String name) {
    List<Path> places = new ArrayList<>(roots.size());
    for (int i = 0; i < roots.size(); i++) {
      places.add(roots.get((int) ((number + i) % roots.size())).resolve(folder + "/" + name));
    }
    return places;
  }
}
