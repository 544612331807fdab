package dev.spindle.core.driver;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.execution.AddedFile;
import dev.spindle.core.execution.ProvidedFiles;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.task.TaskServices;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The files and jars that the program has added. Executors fetch them before their next stage.
 * Thread-safe.
 */
public final class SharedFiles {
  private final Path root;
  private final DriverBlocks blocks;
  private final List<AddedFile> added = new CopyOnWriteArrayList<>();

  SharedFiles(Path root, Settings settings, DriverBlocks blocks) {
    this.root = ProvidedFiles.linkInto(root, settings);
    this.blocks = blocks;
  }

  /** Where the driver keeps its copies. A task has {@link TaskServices#filesRoot}. */
  public Path root() {
    return root;
  }

  /**
   * Copies a file under a name, which may have folders in it. Adding the same bytes again does
   * nothing.
   */
  public synchronized void add(String name, InputStream content, boolean isJar) throws IOException {
    Path copy = root.resolve(name).normalize();
    if (!copy.startsWith(root) || copy.equals(root)) {
      throw new SpindleException("'" + name + "' is not a name that an added file can have.");
    }
    Path relative = root.relativize(copy);
    boolean isProvided = Files.isSymbolicLink(root.resolve(relative.getName(0)));
    Path incoming = Files.createDirectories(root).resolveSibling("incoming");
    Files.copy(content, incoming, StandardCopyOption.REPLACE_EXISTING);
    if (!isProvided && !Files.exists(copy)) {
      Files.createDirectories(requireNonNull(copy.getParent()));
      Files.move(incoming, copy);
    } else if (!Files.isRegularFile(copy) || Files.mismatch(incoming, copy) >= 0) {
      throw new SpindleException(
          "A different file named '" + name + "' was already added. Rename one of them.");
    } else if (!isJar
        || added.stream()
            .anyMatch(file -> file.isJar() && file.name().equals(relative.toString()))) {
      return; // Executors have it, and if it is a jar, load from it.
    }
    AddedFile file = new AddedFile(added.size(), relative.toString(), isJar);
    blocks.put(file.block(), copy);
    added.add(file);
  }

  public List<AddedFile> list() {
    return List.copyOf(added);
  }
}
