package dev.spindle.core.cluster;

import java.io.Serializable;

/**
 * Where each map output of a finished shuffle lies: map {@code i} is file {@code taskIds[i]} on
 * {@code nodes[i]}.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and as long as the map stage is wide.
public record MapLocations(NodeId[] nodes, long[] taskIds) implements Serializable {}
