package dev.spindle.core.lineage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an RDD is computed. Only a recipe refers to the parents, so replacing it with a checkpoint
 * lets go of them.
 */
abstract class Recipe<T> {
  private final List<Dependency> dependencies;

  Recipe(List<Dependency> dependencies) {
    this.dependencies = dependencies;
  }

  /** Is told of one partition of a parent. */
  interface InputVisitor {
    void visit(RDD<?> parent, int partition);
  }

  static List<Dependency> narrow(List<? extends RDD<?>> parents) {
    return parents.stream().<Dependency>map(NarrowDependency::new).toList();
  }

  final List<Dependency> dependencies() {
    return dependencies;
  }

  final RDD<?> parent(int index) {
    return dependencies.get(index).parent();
  }

  final int[] parentIds() {
    return dependencies.stream().mapToInt(dependency -> dependency.parent().id()).toArray();
  }

  /** Called once, when the parents have been counted. May run user code and do I/O. */
  int countPartitions() throws Exception {
    return parent(0).partitionCount();
  }

  abstract Operator<T> operator();

  /** Visits the partitions that the task for this one computes in its own stage. */
  void visitInputs(int partition, InputVisitor visitor) {
    for (Dependency dependency : dependencies) {
      if (dependency instanceof NarrowDependency) {
        visitor.visit(dependency.parent(), partition);
      }
    }
  }

  /** What a task must be sent to compute this partition, if anything. */
  @Nullable Object split(int partition) {
    return null;
  }

  List<String> preferredHosts(int partition) {
    return List.of();
  }
}
