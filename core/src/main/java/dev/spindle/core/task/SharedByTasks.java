package dev.spindle.core.task;

import java.io.Serializable;

/**
 * Marks an object in a stage's closures that is deserialized once on each executor, where all
 * others are deserialized again for each task. It must be thread-safe, and hold no accumulator.
 */
public interface SharedByTasks extends Serializable {}
