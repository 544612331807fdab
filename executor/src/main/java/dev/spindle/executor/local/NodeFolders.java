package dev.spindle.executor.local;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.common.Folders;
import dev.spindle.core.execution.Executor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.LogManager;

/** The folders of the node that one local executor stands for. Its replacement inherits them. */
final class NodeFolders {
  private NodeFolders() {}

  static List<Path> of(List<Path> roots, String contextId, NodeId node) {
    return roots.stream()
        .map(root -> root.resolve("spindle-" + contextId + "-node-" + node.port()))
        .toList();
  }

  /** Deletes what a dead executor kept for itself, and leaves the node's shuffle files. */
  static void deletePrivateFiles(List<Path> folders, ExecutorId executor) {
    delete(
        folders.stream()
            .map(folder -> folder.resolve(Executor.privateFolderName(executor)))
            .toList());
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
