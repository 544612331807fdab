package dev.spindle.core.event.status;

import java.util.List;

/**
 * Task failures with one cause: the same exception from the same line, whatever its message.
 *
 * @param message the first line of the first of them
 * @param line the frame that threw, or the stage's line if that is the engine's; may be empty
 * @param description the whole of the first, with its stack
 * @param stageIds the first few, as are {@code executors}
 */
public record FailureGroup(
    String message,
    String line,
    String description,
    long count,
    long firstTime,
    long lastTime,
    List<Integer> stageIds,
    List<Integer> executors) {}
