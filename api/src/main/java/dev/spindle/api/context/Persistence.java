package dev.spindle.api.context;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.storage.StorageLevel;

/** Caches RDDs at Spark's levels, and by its rule that a level cannot be changed. Thread-safe. */
public final class Persistence {
  private final Driver driver;
  private final Map<RDD<?>, StorageLevel> requested = new WeakHashMap<>();

  public Persistence(Driver driver) {
    this.driver = driver;
  }

  public synchronized void persist(RDD<?> rdd, StorageLevel level) {
    StorageLevel current = requested.get(rdd);
    if (current != null && !current.equals(level)) {
      throw new UnsupportedOperationException(
          rdd
              + " is already persisted as "
              + current
              + ". Unpersist it before giving it another level.");
    }
    if (level.isValid()) {
      requested.put(rdd, level);
      if (!rdd.storageLevel().caches()) { // Else it is a local checkpoint, whose level must stand.
        driver
            .storage()
            .persist(
                rdd,
                new dev.spindle.core.storage.StorageLevel(
                    level.useDisk(),
                    level.useMemory(),
                    level.useOffHeap(),
                    level.deserialized(),
                    level.replication()));
      }
    }
  }

  public synchronized void unpersist(RDD<?> rdd) {
    requested.remove(rdd);
    if (!driver.isClosed()) {
      driver.storage().unpersist(rdd);
    }
  }

  public synchronized StorageLevel levelOf(RDD<?> rdd) {
    var actual = rdd.storageLevel();

    return actual.caches()
        ? StorageLevel.apply(
            actual.useDisk(),
            actual.useMemory(),
            actual.useOffHeap(),
            actual.deserialized(),
            actual.replication())
        : StorageLevel.NONE();
  }
}
