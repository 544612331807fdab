package dev.spindle.core.cluster;

/**
 * What a map task wrote.
 *
 * @param checksum covers each reducer's records and their order, so two attempts with the same
 *     checksum can stand in for each other
 */
@SuppressWarnings("ArrayRecordComponent") // One per task, never compared.
public record MapStatus(long checksum, long[] bytesByReducer) {}
