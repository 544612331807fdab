package dev.spindle.core.task;

import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.settings.Settings;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What an executor gives to all its tasks.
 *
 * @param filesRoot where the files that were added to the context lie
 * @param broadcasts returns a broadcast's value by its id, fetching it once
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
    IntFunction<@Nullable Object> broadcasts) {}
