package dev.spindle.core.codec;

/**
 * Marks an engine object that records may refer to, and that {@link SizeEstimator} must not enter:
 * behind it lies the whole executor, which other threads are changing.
 */
public interface Unsized {}
