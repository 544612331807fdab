package dev.spindle.core.cluster;

import dev.spindle.core.settings.Settings;
import java.util.List;
import java.util.function.Function;

/**
 * What a backend is given.
 *
 * @param contextId random, so that a retried driver never meets an earlier one's files or executors
 * @param blockLocations the executors that hold a block; does not wait
 * @param blocks what the driver itself holds
 * @param classLoader loads the user's classes
 */
public record DriverServices(
    String contextId,
    Settings settings,
    SchedulerInbox scheduler,
    Function<BlockId, List<ExecutorId>> blockLocations,
    BlockServer blocks,
    ClassLoader classLoader) {}
