package dev.spindle.executor.local;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.common.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.LogManager;

/** The folders of the node that one local executor stands for. They end with that executor. */
final class NodeFolders {
  private NodeFolders() {}

  static List<Path> of(List<Path> roots, String contextId, ExecutorId executor) {
    return roots.stream()
        .map(root -> root.resolve("spindle-" + contextId + "-node-" + executor.number()))
        .toList();
  }

  static void delete(List<Path> folders) {
    for (Path folder : folders) {
      try {
        Folders.deleteRecursively(folder);
      } catch (IOException e) {
        LogManager.getLogger(NodeFolders.class)
            .warn("Could not delete {}: {}", folder, e.toString());
      }
    }
  }
}
