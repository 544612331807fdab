package dev.spindle.core.execution;

import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What an executor starts from.
 *
 * @param localDirs the node's folders for this context. All its executors share them, and they
 *     outlive an executor.
 * @param filesRoot a folder that already has the {@link ProvidedFiles}, and is to get added ones
 *     too
 */
public record ExecutorSetup(
    ExecutorInfo info,
    Settings settings,
    List<Path> localDirs,
    ClassLoader classLoader,
    Optional<Path> filesRoot) {
  public ExecutorSetup(
      ExecutorInfo info, Settings settings, List<Path> localDirs, ClassLoader classLoader) {
    this(info, settings, localDirs, classLoader, Optional.empty());
  }
}
