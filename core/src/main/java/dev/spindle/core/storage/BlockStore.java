package dev.spindle.core.storage;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.memory.UnifiedMemoryManager;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The partitions that one executor has cached. Thread-safe, with no I/O under its lock.
 *
 * <p>A block is private to the task that made it until that task succeeds, since a retry that found
 * it would skip the accumulator updates. Eviction takes the least recently used blocks that no task
 * is reading.
 */
final class BlockStore {
  private static final Logger LOG = LogManager.getLogger(BlockStore.class);

  private static final class Entry {
    final BlockId id;
    final StorageLevel level;

    /** Null until it has been computed. */
    @Nullable CachedPartition content;

    /** Null once the block is public. */
    @Nullable RunningTask maker;

    int readers;

    Entry(BlockId id, StorageLevel level, RunningTask maker) {
      this.id = id;
      this.level = level;
      this.maker = maker;
    }
  }

  private final UnifiedMemoryManager memory;
  private final Codecs codecs;
  private final LocalDirs dirs;
  private final Consumer<BlockId> onDropped;
  private final Map<BlockId, Entry> entries =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  BlockStore(
      UnifiedMemoryManager memory, Codecs codecs, LocalDirs dirs, Consumer<BlockId> onDropped) {
    this.memory = memory;
    this.codecs = codecs;
    this.dirs = dirs;
    this.onDropped = onDropped;
  }

  /** Returns a block, and keeps it from eviction until the task ends. */
  synchronized @Nullable CachedPartition read(BlockId id, RunningTask task) {
    Entry entry = entries.get(id);
    if (entry == null || entry.content == null || (entry.maker != null && entry.maker != task)) {
      return null;
    }
    entry.readers++;
    task.listeners().closeAtEnd(() -> unpin(entry));
    return entry.content;
  }

  synchronized @Nullable CachedPartition readForPeer(BlockId id) {
    Entry entry = entries.get(id);
    return entry == null || entry.maker != null ? null : entry.content;
  }

  /** Gives the task the right to cache a block, unless some task has it. */
  synchronized boolean claim(BlockId id, StorageLevel level, RunningTask task) {
    if (entries.putIfAbsent(id, new Entry(id, level, task)) != null) {
      return false;
    }
    task.cachedBlocks().add(id);
    return true;
  }

  /**
   * Stores a claimed block. False if it was removed meanwhile; the caller then still owns the
   * content.
   */
  synchronized boolean put(BlockId id, CachedPartition content, RunningTask task) {
    Entry entry = entries.get(id);
    if (entry == null || entry.maker != task) {
      return false;
    }
    entry.content = content;
    return true;
  }

  /**
   * Makes the task's blocks public if it succeeded, or else drops them, and returns the public
   * ones.
   */
  List<BlockId> endTask(RunningTask task, boolean succeeded) {
    List<BlockId> published = new ArrayList<>();
    List<Entry> dropped = new ArrayList<>();
    synchronized (this) {
      for (BlockId id : task.cachedBlocks()) {
        Entry entry = entries.get(id);
        if (entry == null || entry.maker != task) {
          continue;
        }
        if (succeeded && entry.content != null) {
          entry.maker = null;
          published.add(id);
        } else {
          dropped.add(entries.remove(id));
        }
      }
    }
    dropped.forEach(entry -> free(entry.content));
    return published;
  }

  /** Forgets blocks at once, and returns the work of freeing them. */
  synchronized Runnable remove(Predicate<BlockId> which) {
    List<Entry> removed = entries.values().stream().filter(entry -> which.test(entry.id)).toList();
    removed.forEach(entry -> entries.remove(entry.id));
    return () -> removed.forEach(entry -> free(entry.content));
  }

  /**
   * Frees at least this much memory if it can, sparing some blocks. Returns whether it freed any.
   */
  boolean evict(long bytes, Predicate<BlockId> spared) {
    long freed = 0;
    while (freed < bytes) {
      Entry victim = pinVictim(spared);
      if (victim == null) {
        break;
      }
      freed += evict(victim);
    }
    return freed > 0;
  }

  void free(@Nullable CachedPartition content) {
    if (content instanceof CachedPartition.OnDisk onDisk) {
      try {
        Files.deleteIfExists(onDisk.file());
      } catch (IOException e) {
        LOG.warn("Cannot delete {}: {}", onDisk.file(), e.toString());
      }
    } else if (content != null) {
      memory.releaseStorage(content.memoryBytes());
    }
  }

  private synchronized void unpin(Entry entry) {
    entry.readers--;
  }

  private synchronized @Nullable Entry pinVictim(Predicate<BlockId> spared) {
    for (Entry entry : entries.values()) {
      if (entry.maker == null
          && entry.readers == 0
          && requireNonNull(entry.content).memoryBytes() > 0
          && !spared.test(entry.id)) {
        entry.readers++;
        return entry;
      }
    }
    return null;
  }

  private long evict(Entry victim) {
    CachedPartition inMemory = requireNonNull(victim.content);
    CachedPartition onDisk = victim.level.useDisk() ? tryWriteToDisk(victim.id, inMemory) : null;
    boolean stillHere;
    synchronized (this) {
      victim.readers--;
      stillHere = entries.get(victim.id) == victim;
      if (stillHere && onDisk != null) {
        victim.content = onDisk;
      } else if (stillHere) {
        entries.remove(victim.id);
        onDropped.accept(victim.id);
      }
    }
    free(stillHere ? inMemory : onDisk);
    return inMemory.memoryBytes();
  }

  private @Nullable CachedPartition tryWriteToDisk(BlockId id, CachedPartition content) {
    try {
      return CachedPartition.OnDisk.write(content.openPages(codecs), dirs);
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "Cannot move cached block {} to disk, so it will be computed again: {}",
          id,
          e.toString());
      return null;
    }
  }
}
