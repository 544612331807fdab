package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.codec.SizeEstimator;
import dev.spindle.core.memory.SizeTracker;
import dev.spindle.core.memory.UnifiedMemoryManager;
import dev.spindle.core.page.EncodingStream;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings one partition into the cache bit by bit, reserving as it grows. What does not fit goes to
 * disk if the level allows, or else is not cached.
 */
final class Unroller<T> {
  private static final int CHUNK_BYTES = 256 << 10;

  private final BlockId id;
  private final StorageLevel level;
  private final BlockStore store;
  private final UnifiedMemoryManager memory;
  private final RunningTask task;
  private long reserved;

  Unroller(
      BlockId id,
      StorageLevel level,
      BlockStore store,
      UnifiedMemoryManager memory,
      RunningTask task) {
    this.id = id;
    this.level = level;
    this.store = store;
    this.memory = memory;
    this.task = task;
    task.listeners().closeAtEnd(this::release);
  }

  /** Returns the same records. */
  Cursor<T> cache(Cursor<T> records) throws Exception {
    if (level.keepsObjects()) {
      return cacheObjects(records);
    }
    return level.useMemory() ? cacheBytes(encode(records)) : cacheOnDisk(encode(records));
  }

  private Cursor<T> cacheObjects(Cursor<T> records) throws Exception {
    ArrayList<@Nullable Object> held = new ArrayList<>();
    SizeTracker size = new SizeTracker(() -> SizeEstimator.estimate(held));
    for (Object record = records.next(); record != Cursor.END; record = records.next()) {
      held.add(record);
      if (!tryCover(size.afterUpdates(1))) {
        Cursor<T> all = Cursor.concat(2, part -> part == 0 ? drain(held) : records);
        return level.useDisk() ? cacheOnDisk(encode(all)) : all;
      }
    }
    held.trimToSize();
    CachedPartition.AsObjects content = new CachedPartition.AsObjects(held, reserved);
    keep(content);
    return content.open(task);
  }

  private Cursor<T> cacheBytes(InputStream pages) throws IOException {
    List<byte[]> chunks = new ArrayList<>();
    long bytes = 0;
    for (byte[] chunk = pages.readNBytes(CHUNK_BYTES);
        chunk.length > 0;
        chunk = pages.readNBytes(CHUNK_BYTES)) {
      chunks.add(chunk);
      bytes += chunk.length;
      if (!tryCover(bytes)) {
        InputStream all =
            new SequenceInputStream(
                new CachedPartition.AsBytes(chunks, bytes).openPages(task.codecs()), pages);
        return level.useDisk() ? cacheOnDisk(all) : decode(all);
      }
    }
    CachedPartition content = new CachedPartition.AsBytes(chunks, reserved);
    keep(content);
    return decode(content.openPages(task.codecs()));
  }

  private Cursor<T> cacheOnDisk(InputStream pages) throws IOException {
    CachedPartition content = CachedPartition.OnDisk.write(pages, task.services().localDirs());
    release();
    InputStream stored = content.openPages(task.codecs());
    keep(content);
    return decode(stored);
  }

  /** Lets go of each record as it is read. */
  private Cursor<T> drain(List<@Nullable Object> held) {
    return new Cursor<>() {
      private int index;

      @Override
      public @Nullable Object next() {
        if (index == held.size()) {
          release();
          return END;
        }
        return held.set(index++, null);
      }
    };
  }

  private InputStream encode(Cursor<T> records) {
    return new EncodingStream(records, task.codecs(), false);
  }

  private Cursor<T> decode(InputStream pages) throws IOException {
    return new StoredRecords<>(pages, task, () -> {});
  }

  private void keep(CachedPartition content) {
    reserved = 0;
    if (!store.put(id, content, task)) {
      store.free(content);
    }
  }

  private boolean tryCover(long total) {
    if (total <= reserved) {
      return true;
    }
    long wanted = total + total / 32 - reserved;
    for (long lacking = memory.tryReserveStorage(wanted);
        lacking > 0;
        lacking = memory.tryReserveStorage(wanted)) {
      // Evicting the same RDD's blocks would only make each pass recompute what the last one
      // cached.
      if (!store.evict(lacking, other -> other.owner() == id.owner())) {
        return false;
      }
    }
    reserved += wanted;
    return true;
  }

  private void release() {
    memory.releaseStorage(reserved);
    reserved = 0;
  }
}
