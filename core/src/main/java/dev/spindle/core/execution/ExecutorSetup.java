package dev.spindle.core.execution;

import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.settings.Settings;
import java.nio.file.Path;
import java.util.List;

/**
 * What an executor starts from.
 *
 * @param localDirs the node's folders for this context. All its executors share them, and they
 *     outlive an executor.
 */
public record ExecutorSetup(
    ExecutorInfo info, Settings settings, List<Path> localDirs, ClassLoader classLoader) {}
