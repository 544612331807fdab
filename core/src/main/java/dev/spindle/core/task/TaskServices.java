package dev.spindle.core.task;

import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.settings.Settings;
import java.nio.file.Path;

/**
 * What an executor gives to all its tasks.
 *
 * @param filesRoot where the files that were added to the context lie
 */
public record TaskServices(
    ExecutorInfo executor,
    Settings settings,
    ClassLoader classLoader,
    Codecs codecs,
    LocalDirs localDirs,
    boolean compressPages,
    Path filesRoot,
    ClusterLink link,
    Broadcasts broadcasts) {}
