package dev.spindle.core.cluster;

/** A copy of a cached partition that a task has placed on another executor. */
public record Replica(BlockId block, ExecutorId holder) {}
