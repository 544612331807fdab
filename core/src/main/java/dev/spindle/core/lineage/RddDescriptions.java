package dev.spindle.core.lineage;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.Secrets;
import dev.spindle.core.storage.StorageLevel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes the RDDs of a stage for its events. */
final class RddDescriptions {
  /** Of a longer stage, this many are described at each end, and as many of its cached RDDs. */
  private static final int AT_EACH_END = 100;

  private RddDescriptions() {}

  /** The RDDs are in the order of their ids. */
  static List<Event.RddInfo> of(List<RDD<?>> rdds) {
    List<Event.RddInfo> described = new ArrayList<>();
    int cachedBetween = 0;
    for (int i = 0; i < rdds.size(); i++) {
      RDD<?> rdd = rdds.get(i);
      boolean atAnEnd = i < AT_EACH_END || i >= rdds.size() - AT_EACH_END;
      if (atAnEnd || (rdd.levelInTasks().caches() && cachedBetween++ < AT_EACH_END)) {
        described.add(describe(rdd));
      }
    }
    return List.copyOf(described);
  }

  private static Event.RddInfo describe(RDD<?> rdd) {
    List<Integer> parents = new ArrayList<>();
    List<Integer> shuffleParents = new ArrayList<>();
    for (Dependency dependency : rdd.dependencies()) {
      (dependency instanceof ShuffleDependency ? shuffleParents : parents)
          .add(dependency.parent().id());
    }
    String name = rdd.name();
    return new Event.RddInfo(
        rdd.id(),
        rdd.callSite().method(),
        rdd.callSite().location(),
        name == null ? null : Secrets.hideUrlPasswords(name),
        rdd.partitionCount(),
        nameOf(rdd.levelInTasks()),
        List.copyOf(parents),
        List.copyOf(shuffleParents),
        rdd.callSite().inQuery());
  }

  /** As the constants of the API's storage levels are named. */
  private static @Nullable String nameOf(StorageLevel level) {
    if (!level.caches()) {
      return null;
    }
    String copies = level.replication() > 1 ? "_" + level.replication() : "";
    if (level.useOffHeap()) {
      return "OFF_HEAP" + copies;
    }
    if (!level.useMemory()) {
      return "DISK_ONLY" + copies;
    }
    return (level.useDisk() ? "MEMORY_AND_DISK" : "MEMORY_ONLY")
        + (level.deserialized() ? "" : "_SER")
        + copies;
  }
}
