package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.memory.UnifiedMemoryManager;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** One executor's cache of partitions. Thread-safe. */
public final class BlockManager {
  private static final Logger LOG = LogManager.getLogger(BlockManager.class);

  private final UnifiedMemoryManager memory;
  private final Codecs codecs;
  private final ClusterLink link;
  private final BlockStore store;

  public BlockManager(
      UnifiedMemoryManager memory, Codecs codecs, LocalDirs dirs, ClusterLink link) {
    this.memory = memory;
    this.codecs = codecs;
    this.link = link;
    this.store = new BlockStore(memory, codecs, dirs, this::reportDropped);
  }

  /**
   * Reads a partition from this executor or from another, or else computes it and caches it here.
   */
  public <T> Cursor<T> getOrCompute(
      BlockId id, StorageLevel level, RunningTask task, Callable<Cursor<T>> compute)
      throws Exception {
    Cursor<T> cached = readLocal(id, task);
    if (cached == null) {
      cached = readRemote(id, task);
    }
    if (cached != null) {
      return cached;
    }
    return store.claim(id, level, task)
        ? new Unroller<T>(id, level, store, memory, task).cache(compute.call())
        : compute.call();
  }

  /** Opens a block's pages for another executor. */
  public Optional<InputStream> openForPeer(BlockId id) throws IOException {
    CachedPartition content = store.readForPeer(id);
    return content == null ? Optional.empty() : Optional.of(content.openPages(codecs));
  }

  /**
   * Makes the task's blocks public if it succeeded, or else drops them, and returns the public
   * ones.
   */
  public List<BlockId> endTask(RunningTask task, boolean succeeded) {
    return task.cachedBlocks().isEmpty() ? List.of() : store.endTask(task, succeeded);
  }

  /**
   * Forgets an RDD's blocks at once, and returns the work of freeing them, which may wait for the
   * disk.
   */
  public Runnable removeRdd(int rddId) {
    return store.remove(block -> block.owner() == rddId);
  }

  public void evict(long bytes) {
    store.evict(bytes, block -> false);
  }

  private <T> @Nullable Cursor<T> readLocal(BlockId id, RunningTask task) {
    CachedPartition content = store.read(id, task);
    if (content instanceof CachedPartition.AsObjects objects) {
      return objects.open(task);
    }
    try {
      return content == null
          ? null
          : new StoredRecords<>(content.openPages(codecs), task, () -> drop(id));
    } catch (IOException e) {
      LOG.warn("Cached block {} is unreadable, so it will be computed again: {}", id, e.toString());
      drop(id);
      return null;
    }
  }

  private <T> @Nullable Cursor<T> readRemote(BlockId id, RunningTask task) {
    try {
      Optional<InputStream> pages = link.fetchBlock(id);
      return pages.isEmpty() ? null : new StoredRecords<>(pages.get(), task, () -> {});
    } catch (IOException e) {
      LOG.warn("Cannot fetch cached block {}, so it will be computed again: {}", id, e.toString());
      return null;
    }
  }

  private void drop(BlockId id) {
    store.remove(id::equals).run();
    reportDropped(id);
  }

  private void reportDropped(BlockId id) {
    link.report(new ExecutorReport.BlockDropped(id));
  }
}
