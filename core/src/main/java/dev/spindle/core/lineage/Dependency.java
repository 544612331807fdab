package dev.spindle.core.lineage;

/** An RDD's use of another. */
public sealed interface Dependency permits NarrowDependency, ShuffleDependency {
  RDD<?> parent();
}
