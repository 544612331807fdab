package dev.spindle.core.cluster;

/**
 * What dynamic allocation must know of a backend that can grow and shrink.
 *
 * @param initialExecutors how many the backend asked for when it started
 */
public record Elasticity(int initialExecutors, int slotsPerExecutor) {}
