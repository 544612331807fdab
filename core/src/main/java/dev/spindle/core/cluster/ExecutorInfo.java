package dev.spindle.core.cluster;

/** An executor that is ready to run {@code slots} tasks at a time. */
public record ExecutorInfo(ExecutorId id, NodeId node, int slots) {}
