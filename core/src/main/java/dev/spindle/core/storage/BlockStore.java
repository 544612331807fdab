package dev.spindle.core.storage;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.memory.OffHeapPool;
import dev.spindle.core.memory.UnifiedMemoryManager;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that one executor holds. Thread-safe, with no I/O under its lock.
 *
 * <p>A cached partition is hidden from peers, and from other attempts at the task that made it,
 * until that task succeeds, since a retry that found it would skip the accumulator updates. For the
 * same reason a replica is hidden from this executor's tasks until the driver lists it. Eviction
 * takes the least recently used blocks that nobody is reading, and a removed block is freed by its
 * last reader.
 */
final class BlockStore {
  private static final Logger LOG = LogManager.getLogger(BlockStore.class);
  private static final long ABORT_CHECK_MILLIS = 100;

  /** Content, which lives while an entry lists it or someone has it pinned. */
  private static final class Held {
    final BlockContent content;
    int pins;
    boolean listed;

    Held(BlockContent content) {
      this.content = content;
    }

    boolean isEvictable() {
      return listed && pins == 0;
    }

    long evictableHeapBytes() {
      return isEvictable() ? content.heapBytes() : 0;
    }
  }

  private static final class Entry {
    final BlockId id;
    final StorageLevel level;

    /** Null until it has been computed. */
    @Nullable Held held;

    /** Null once the block is public. */
    @Nullable RunningTask maker;

    boolean awaitsDriver;

    /** While its maker may yet fill it. */
    boolean filling;

    /** Null unless it was computed here. */
    @Nullable Long fingerprint;

    Entry(BlockId id, StorageLevel level) {
      this.id = id;
      this.level = level;
    }

    boolean isVisibleTo(RunningTask task) {
      if (maker == null || maker == task) {
        return !awaitsDriver;
      }
      boolean isTwin = maker.stageId() == task.stageId() && maker.partition() == task.partition();
      return !isTwin && maker.abortedAs() == null;
    }
  }

  final UnifiedMemoryManager memory;
  final OffHeapPool offHeap;
  final Codecs codecs;
  final LocalDirs dirs;

  private final Consumer<ExecutorReport> driver;
  private final Map<BlockId, Entry> entries =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  BlockStore(
      UnifiedMemoryManager memory,
      OffHeapPool offHeap,
      Codecs codecs,
      LocalDirs dirs,
      Consumer<ExecutorReport> driver) {
    this.memory = memory;
    this.offHeap = offHeap;
    this.codecs = codecs;
    this.dirs = dirs;
    this.driver = driver;
  }

  /** Pins a block that the task may see, until the task ends at the latest. */
  @Nullable Pin read(BlockId id, RunningTask task) {
    Pin pin = pinIf(id, entry -> !entry.filling && entry.isVisibleTo(task));
    return pin == null ? null : pin.heldBy(task);
  }

  /** For peers, who ask only where the driver has sent them, and so may see a replica. */
  @Nullable Pin readPublic(BlockId id) {
    return pinIf(id, entry -> entry.maker == null);
  }

  /** Null unless the block was computed here. */
  synchronized @Nullable Long fingerprintOf(BlockId id) {
    Entry entry = entries.get(id);
    return entry == null ? null : entry.fingerprint;
  }

  /** Whether the block was computed here, by a task that has succeeded. */
  synchronized boolean isPublished(BlockId id) {
    Entry entry = entries.get(id);
    return entry != null && entry.maker == null && entry.fingerprint != null;
  }

  /** The maker has filled the block, or found no room for it. */
  synchronized void endFilling(BlockId id, RunningTask task, @Nullable Long fingerprint) {
    Entry entry = entries.get(id);
    if (entry != null && entry.maker == task) {
      entry.filling = false;
      entry.fingerprint = fingerprint;
      notifyAll();
    }
  }

  /**
   * Waits while a task is computing a block that this one will then see. No two wait for each
   * other, as computing a block takes only those before it in the lineage.
   */
  synchronized void awaitFilling(BlockId id, RunningTask task) throws InterruptedException {
    for (Entry entry = entries.get(id);
        entry != null && entry.filling && entry.maker != task && entry.isVisibleTo(task);
        entry = entries.get(id)) {
      task.checkNotAborted();
      wait(ABORT_CHECK_MILLIS);
    }
  }

  /** Shows a replica to this executor's tasks. */
  synchronized void confirm(BlockId id) {
    Entry entry = entries.get(id);
    if (entry != null) {
      entry.awaitsDriver = false;
    }
  }

  /** Gives the task the right to cache a block, unless some task has or had it. */
  boolean claim(BlockId id, StorageLevel level, RunningTask task) {
    Entry claimed = new Entry(id, level);
    claimed.maker = task;
    claimed.filling = true;
    if (!add(claimed, null)) {
      return false;
    }
    task.cachedBlocks().add(id);
    return true;
  }

  /**
   * Takes over the content of a claimed block. If that was removed meanwhile, only the pin holds
   * it.
   */
  synchronized Pin fill(BlockId id, BlockContent content, RunningTask task) {
    Held held = new Held(content);
    Pin pin = pin(held);
    Entry entry = entries.get(id);
    if (entry != null && entry.maker == task) {
      list(entry, held);
    }
    return pin;
  }

  /** Takes over content that is no block, and frees it with the pin. */
  synchronized Pin hold(BlockContent content) {
    return pin(new Held(content));
  }

  /**
   * Takes over the content of a block that is public at once. If there is one, only the pin holds
   * it.
   */
  Pin put(BlockId id, StorageLevel level, BlockContent content) {
    Held held = new Held(content);
    Pin pin = pin(held);
    add(new Entry(id, level), held);
    return pin;
  }

  /**
   * Takes over the content of a replica. False if this executor has its own version of the block.
   */
  boolean putReplica(BlockId id, StorageLevel level, BlockContent content) {
    Held held = new Held(content);
    Entry entry = new Entry(id, level);
    entry.awaitsDriver = true;
    Pin pin = pin(held);
    try (pin) {
      return add(entry, held);
    }
  }

  /**
   * Makes the task's blocks public if it succeeded, or else drops them, and returns the public
   * ones.
   */
  Map<BlockId, StorageLevel> endTask(RunningTask task, boolean succeeded) {
    Map<BlockId, StorageLevel> published = new LinkedHashMap<>();
    List<Runnable> frees = new ArrayList<>();
    synchronized (this) {
      for (BlockId id : task.cachedBlocks()) {
        Entry entry = entries.get(id);
        if (entry == null || entry.maker != task) {
          continue;
        }
        if (succeeded && entry.held != null) {
          entry.maker = null;
          published.put(id, entry.level);
          tellSize(entry);
        } else {
          frees.add(remove(entry));
        }
      }
    }
    frees.forEach(Runnable::run);
    return published;
  }

  /** Forgets blocks at once, and returns the work of freeing them. */
  synchronized Runnable remove(Predicate<BlockId> which) {
    List<Runnable> frees = new ArrayList<>();
    for (Entry entry : entries.values().stream().filter(each -> which.test(each.id)).toList()) {
      frees.add(remove(entry));
    }
    return () -> frees.forEach(Runnable::run);
  }

  /** Forgets a block that cannot be read, and tells the driver. */
  void drop(BlockId id) {
    remove(id::equals).run();
    driver.accept(new ExecutorReport.BlockDropped(id));
  }

  /** Reserves heap for a block, evicting others if need be. */
  boolean tryReserve(long bytes, BlockId block) {
    for (long lacking = memory.tryReserveStorage(bytes);
        lacking > 0;
        lacking = memory.tryReserveStorage(bytes)) {
      if (!evict(lacking, BlockContent::heapBytes, block::hasSameOwner)) {
        return false;
      }
    }
    return true;
  }

  /** Takes a slab of the off-heap pool for a block, evicting others if need be. */
  @Nullable ByteBuffer tryTakeSlab(BlockId block) {
    ByteBuffer slab = offHeap.tryTake();
    while (slab == null && evict(1, BlockContent::offHeapBytes, block::hasSameOwner)) {
      slab = offHeap.tryTake();
    }
    return slab;
  }

  /** Frees at least this much heap if it can. */
  void evict(long bytes) {
    evict(bytes, BlockContent::heapBytes, block -> false);
  }

  void free(BlockContent content) {
    if (content instanceof BlockContent.OnDisk onDisk) {
      try {
        Files.deleteIfExists(onDisk.file());
      } catch (IOException e) {
        LOG.warn("Cannot delete {}: {}", onDisk.file(), e.toString());
      }
    } else if (content instanceof BlockContent.OffHeap slabs) {
      offHeap.giveBack(slabs.slabs());
    } else {
      memory.releaseStorage(content.heapBytes());
    }
  }

  private synchronized @Nullable Pin pinIf(BlockId id, Predicate<Entry> visible) {
    Entry entry = entries.get(id);
    return entry == null || entry.held == null || !visible.test(entry) ? null : pin(entry.held);
  }

  private Pin pin(Held held) {
    recount(held, () -> held.pins++);
    return new Pin(held.content, () -> recount(held, () -> held.pins--).run());
  }

  private synchronized void list(Entry entry, Held held) {
    entry.held = held;
    recount(held, () -> held.listed = true);
    tellSize(entry);
  }

  private void tellSize(Entry entry) {
    if (entry.id.kind() == BlockId.Kind.RDD && entry.maker == null && entry.held != null) {
      BlockContent content = entry.held.content;
      // Even an empty partition is cached, and no size at all would say that it is gone.
      long diskBytes = content.diskBytes();
      long memoryBytes =
          Math.max(content.heapBytes() + content.offHeapBytes(), diskBytes == 0 ? 1 : 0);
      driver.accept(new ExecutorReport.BlockSized(entry.id, memoryBytes, diskBytes));
    }
  }

  private synchronized Runnable unlist(Entry entry) {
    Held held = entry.held;
    return held == null ? () -> {} : recount(held, () -> held.listed = false);
  }

  private synchronized Runnable remove(Entry entry) {
    entries.remove(entry.id);
    return unlist(entry);
  }

  /** Makes a change, and returns the work of freeing the content if nobody uses it any more. */
  private synchronized Runnable recount(Held held, Runnable change) {
    long before = held.evictableHeapBytes();
    change.run();
    memory.adjustEvictable(held.evictableHeapBytes() - before);
    return held.listed || held.pins > 0 ? () -> {} : () -> free(held.content);
  }

  /** A replica that the driver has not listed may be that of a lost task, and gives way. */
  private boolean add(Entry entry, @Nullable Held held) {
    Runnable freeOld;
    synchronized (this) {
      Entry old = entries.get(entry.id);
      if (old != null && !old.awaitsDriver) {
        return false;
      }
      freeOld = old == null ? () -> {} : remove(old);
      entries.put(entry.id, entry);
      if (held != null) {
        list(entry, held);
      }
    }
    freeOld.run();
    return true;
  }

  /**
   * Returns whether it evicted anything. An RDD spares its own blocks, or each pass over it would
   * recompute what the last one cached.
   */
  private boolean evict(long bytes, ToLongFunction<BlockContent> size, Predicate<BlockId> spared) {
    long freed = 0;
    while (freed < bytes) {
      Entry victim;
      Pin pin;
      synchronized (this) {
        victim =
            entries.values().stream()
                .filter(
                    entry ->
                        entry.held != null
                            && entry.held.isEvictable()
                            && size.applyAsLong(entry.held.content) > 0
                            && !spared.test(entry.id))
                .findFirst()
                .orElse(null);
        if (victim == null) {
          break;
        }
        pin = pin(requireNonNull(victim.held));
      }
      try (pin) {
        BlockContent onDisk =
            victim.level.useDisk() ? tryWriteToDisk(victim.id, pin.content()) : null;
        if (onDisk == null && victim.level.useDisk() && Thread.currentThread().isInterrupted()) {
          break; // A cancelled task cannot write, and must not cost another job its block.
        }
        freed += size.applyAsLong(pin.content());
        replace(victim, onDisk);
      }
    }
    return freed > 0;
  }

  /** The caller has the old content pinned, and so is the one to free it. */
  private void replace(Entry victim, @Nullable BlockContent onDisk) {
    synchronized (this) {
      if (entries.get(victim.id) == victim) {
        if (onDisk == null) {
          remove(victim);
          driver.accept(new ExecutorReport.BlockDropped(victim.id));
        } else {
          unlist(victim);
          list(victim, new Held(onDisk));
        }
        return;
      }
    }
    if (onDisk != null) {
      free(onDisk);
    }
  }

  private @Nullable BlockContent tryWriteToDisk(BlockId id, BlockContent content) {
    try (BlockBuilder builder = new BlockBuilder(id, StorageLevel.DISK, this);
        InputStream bytes = content.open(codecs)) {
      return builder.finishWith(bytes);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      if (!Thread.currentThread().isInterrupted()) {
        LOG.warn(
            "Cannot move cached block {} to disk, so it will be computed again: {}",
            id,
            e.toString());
      }
      return null;
    }
  }
}
