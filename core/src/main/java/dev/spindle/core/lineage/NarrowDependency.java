package dev.spindle.core.lineage;

/** The parent's partitions are computed within the child's task. */
public record NarrowDependency(RDD<?> parent) implements Dependency {}
