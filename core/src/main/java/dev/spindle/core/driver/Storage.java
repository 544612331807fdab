package dev.spindle.core.driver;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.common.Cleaners;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.scheduler.Scheduler;
import dev.spindle.core.storage.BroadcastHandle;
import dev.spindle.core.storage.StorageLevel;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The driver's side of cached RDDs and broadcasts. Either is freed when the program can no longer
 * reach it. Thread-safe.
 */
public final class Storage {
  private final Scheduler scheduler;
  private final DriverBlocks blocks;
  private final Codecs codecs;
  private final AtomicInteger nextBroadcastId = new AtomicInteger();
  private final Map<Integer, WeakReference<RDD<?>>> persisted = new ConcurrentHashMap<>();

  Storage(Scheduler scheduler, DriverBlocks blocks, Codecs codecs) {
    this.scheduler = scheduler;
    this.blocks = blocks;
    this.codecs = codecs;
  }

  /** Marks an RDD, whose partitions are then cached as they are computed. */
  public void persist(RDD<?> rdd, StorageLevel level) {
    rdd.setStorageLevel(level);
    int id = rdd.id();
    if (level.caches() && persisted.put(id, new WeakReference<>(rdd)) == null) {
      Cleaners.whenUnreachable(rdd, () -> dropPartitions(id));
    }
  }

  /** No later task sees the blocks, though freeing them may take a moment more. */
  public void unpersist(RDD<?> rdd) {
    rdd.setStorageLevel(StorageLevel.NONE);
    dropPartitions(rdd.id()).join();
  }

  public List<RDD<?>> persistedRdds() {
    return persisted.values().stream()
        .<RDD<?>>map(WeakReference::get)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Encodes the value at once, so later changes to it do not reach the executors. */
  public <T> BroadcastHandle<T> broadcast(T value) {
    int id = nextBroadcastId.getAndIncrement();
    blocks.put(broadcastBlock(id), codecs.toBytes(value));
    BroadcastHandle<T> handle = new BroadcastHandle<>(id, value);
    Cleaners.whenUnreachable(handle, () -> dropBroadcast(id));
    return handle;
  }

  /** Drops the executors' copies, which they fetch again if need be. */
  public void unpersist(BroadcastHandle<?> broadcast) {
    scheduler.removeBlocks(BlockId.Kind.BROADCAST, broadcast.id()).join();
  }

  public void destroy(BroadcastHandle<?> broadcast) {
    broadcast.markDestroyed();
    dropBroadcast(broadcast.id()).join();
  }

  private CompletableFuture<Void> dropPartitions(int rddId) {
    return persisted.remove(rddId) == null
        ? CompletableFuture.completedFuture(null)
        : scheduler.removeBlocks(BlockId.Kind.RDD, rddId);
  }

  private CompletableFuture<Void> dropBroadcast(int id) {
    blocks.remove(broadcastBlock(id));
    return scheduler.removeBlocks(BlockId.Kind.BROADCAST, id);
  }

  private static BlockId broadcastBlock(int id) {
    return new BlockId(BlockId.Kind.BROADCAST, id, 0);
  }
}
