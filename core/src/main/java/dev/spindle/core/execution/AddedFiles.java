package dev.spindle.core.execution;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An executor's copies of the added files, and the class loader that sees the jars among them.
 * Thread-safe.
 */
final class AddedFiles extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Path root;
  private final ClusterLink link;
  private final Set<Integer> fetched = new HashSet<>();

  AddedFiles(Path root, ClusterLink link, ClassLoader parent) {
    super(new URL[0], parent);
    this.root = root;
    this.link = link;
  }

  synchronized void fetchMissing(List<AddedFile> files) throws IOException {
    for (AddedFile file : files) {
      if (!fetched.contains(file.id())) {
        fetch(file);
        fetched.add(file.id());
      }
    }
  }

  private void fetch(AddedFile file) throws IOException {
    Path copy = root.resolve(file.name());
    Files.createDirectories(requireNonNull(copy.getParent()));
    try (InputStream bytes =
        link.fetchBlock(file.block(), ExecutorId.DRIVER)
            .orElseThrow(
                () -> new IOException("Cannot fetch " + file.name() + " from the driver"))) {
      if (!Files.isSymbolicLink(copy)) {
        Files.copy(bytes, copy, StandardCopyOption.REPLACE_EXISTING);
      } else if (!holds(copy, bytes)) { // A launcher has put it there, perhaps on the class path.
        throw new SpindleException(
            "The program was submitted with a different file named '%s'. Rename one of them."
                .formatted(file.name()));
      }
    }
    if (file.isJar()) {
      addURL(copy.toUri().toURL());
    } else {
      copy.toFile().setExecutable(true); // For scripts that pipe() runs.
    }
  }

  private static boolean holds(Path file, InputStream bytes) throws IOException {
    Path received = Files.createTempFile("spindle-added-", "");
    try {
      Files.copy(bytes, received, StandardCopyOption.REPLACE_EXISTING);
      return Files.mismatch(received, file) < 0;
    } finally {
      Files.delete(received);
    }
  }
}
