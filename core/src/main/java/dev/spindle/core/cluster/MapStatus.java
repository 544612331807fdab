package dev.spindle.core.cluster;

/**
 * What a map task wrote.
 *
 * @param checksum covers each reducer's records and their order, so two attempts with the same
 *     checksum can stand in for each other
 */
public record MapStatus(long checksum) {}
