package dev.spindle.core.driver;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.common.Cleaners;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.CallSite;
import dev.spindle.core.lineage.Lineage;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.ShuffleDependency;
import dev.spindle.core.scheduler.Scheduler;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.BroadcastChunks;
import dev.spindle.core.storage.BroadcastHandle;
import dev.spindle.core.storage.BroadcastValues;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.core.storage.StorageSettings;
import dev.spindle.core.task.Broadcasts;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The driver's side of cached RDDs, broadcasts and shuffle files. Each is freed when the program
 * can no longer reach it. Thread-safe.
 */
public final class Storage {
  private final Scheduler scheduler;
  private final DriverBlocks blocks;
  private final Codecs codecs;
  private final boolean tasksRunHere;
  private final long chunkBytes;
  private final AtomicInteger nextBroadcastId = new AtomicInteger();

  /** The RDDs that have been marked for the cache or a checkpoint, and so may have blocks. */
  private final Map<Integer, WeakReference<RDD<?>>> watched = new ConcurrentHashMap<>();

  private final Map<Integer, WeakReference<BroadcastHandle<?>>> broadcasts =
      new ConcurrentHashMap<>();

  Storage(
      Settings settings,
      boolean tasksRunHere,
      Scheduler scheduler,
      DriverBlocks blocks,
      Codecs codecs) {
    this.scheduler = scheduler;
    this.blocks = blocks;
    this.codecs = codecs;
    this.tasksRunHere = tasksRunHere;
    this.chunkBytes = settings.get(StorageSettings.BROADCAST_CHUNK);
  }

  /** Marks an RDD, whose partitions are then cached as they are computed. */
  public void persist(RDD<?> rdd, StorageLevel level) {
    rdd.setStorageLevel(level);
    if (level.caches()) {
      watch(rdd);
    }
  }

  /** No later task sees the blocks, though freeing them may take a moment more. */
  public void unpersist(RDD<?> rdd) {
    boolean wasCached = rdd.storageLevel().caches();
    rdd.setStorageLevel(StorageLevel.NONE);
    if (wasCached) {
      scheduler.removeBlocks(BlockId.Kind.RDD, rdd.id()).join();
    }
  }

  public List<RDD<?>> persistedRdds() {
    return watched.values().stream()
        .<RDD<?>>map(WeakReference::get)
        .filter(rdd -> rdd != null && rdd.storageLevel().caches())
        .toList();
  }

  /**
   * Encodes the value at once, so later changes to it do not reach other processes. Tasks in this
   * process share the value itself; it is encoded all the same, so that a program that works here
   * works on a cluster.
   */
  public <T> BroadcastHandle<T> broadcast(T value) {
    int id = nextBroadcastId.getAndIncrement();
    BroadcastHandle<T> handle;
    try {
      handle = new BroadcastHandle<>(encode(id, value), value);
    } catch (Throwable e) {
      blocks.removeBroadcast(id);
      throw e instanceof OutOfMemoryError ? tooLargeToEncode() : Unchecked.rethrow(e);
    }
    broadcasts.put(id, new WeakReference<>(handle));
    Cleaners.whenUnreachable(
        handle,
        () -> {
          broadcasts.remove(id);
          var unused = dropBroadcast(id);
        });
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

  /** For tasks that run in this process. */
  Broadcasts sharedBroadcasts() {
    return (key, task) -> {
      WeakReference<BroadcastHandle<?>> known = broadcasts.get(key.id());
      BroadcastHandle<?> handle = known == null ? null : known.get();
      if (handle == null) {
        throw new SpindleException(
            "The driver no longer has broadcast "
                + key.id()
                + ". Keep the object that broadcast() returned while tasks use it.");
      }
      return handle.value();
    };
  }

  Lineage.Listener lineageListener() {
    return new Lineage.Listener() {
      @Override
      public void shuffleCreated(ShuffleDependency shuffle) {
        int shuffleId = shuffle.spec().shuffleId();
        Cleaners.whenUnreachable(shuffle, () -> scheduler.removeShuffle(shuffleId));
      }

      @Override
      public void checkpointMarked(RDD<?> rdd) {
        watch(rdd);
      }

      @Override
      public void checkpointSaved(RDD<?> rdd) {
        if (!rdd.storageLevel().caches()) {
          scheduler.removeBlocks(BlockId.Kind.RDD, rdd.id()).join();
        }
      }
    };
  }

  /** The watch outlasts unpersist, after which a task that was running may still cache a block. */
  private void watch(RDD<?> rdd) {
    int id = rdd.id();
    if (watched.putIfAbsent(id, new WeakReference<>(rdd)) == null) {
      Cleaners.whenUnreachable(
          rdd,
          () -> {
            watched.remove(id);
            var unused = scheduler.removeBlocks(BlockId.Kind.RDD, id);
          });
    }
  }

  private Broadcasts.Key encode(int id, @Nullable Object value) throws Exception {
    if (tasksRunHere) {
      BroadcastValues.write(value, OutputStream.nullOutputStream(), codecs);
      return new Broadcasts.Key(id, 0, 0);
    }
    BroadcastChunks chunks = new BroadcastChunks(id, chunkBytes, blocks::putChunk);
    BroadcastValues.write(value, chunks, codecs);
    return chunks.finish();
  }

  private static SpindleException tooLargeToEncode() {
    return new SpindleException(
        "The value of %s cannot be encoded within the driver's heap of %s. Raise --driver-memory, or make it an RDD and join."
            .formatted(CallSite.capture(), Sizes.format(Runtime.getRuntime().maxMemory())));
  }

  private CompletableFuture<Void> dropBroadcast(int id) {
    blocks.removeBroadcast(id);
    return scheduler.removeBlocks(BlockId.Kind.BROADCAST, id);
  }
}
