package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.codec.SizeEstimator;
import dev.spindle.core.memory.SizeTracker;
import dev.spindle.core.page.EncodingStream;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings one partition into the cache. What does not fit goes to disk if the level allows, or else
 * is not cached.
 */
final class Unroller<T> {
  private final BlockId id;
  private final StorageLevel level;
  private final BlockStore store;
  private final RunningTask task;
  private final BlockBuilder builder;

  Unroller(BlockId id, StorageLevel level, BlockStore store, RunningTask task) {
    this.id = id;
    this.level = level;
    this.store = store;
    this.task = task;
    this.builder = new BlockBuilder(id, level, store);
    task.listeners().closeAtEnd(builder);
  }

  /** Returns the same records. */
  Cursor<T> cache(Cursor<T> records) throws Exception {
    return level.keepsObjects() ? cacheObjects(records) : cacheBytes(records, builder);
  }

  private Cursor<T> cacheObjects(Cursor<T> records) throws Exception {
    ArrayList<@Nullable Object> held = new ArrayList<>();
    SizeTracker size = new SizeTracker(() -> held);
    for (Object record = records.next(); record != Cursor.END; record = records.next()) {
      held.add(record);
      if (!builder.tryCover(size.afterUpdates(1, SizeEstimator.bulkOf(record)))) {
        Cursor<T> all = Cursor.concat(2, part -> part == 0 ? drain(held) : records);
        if (!level.useDisk()) {
          return all;
        }
        try (BlockBuilder onDisk = new BlockBuilder(id, StorageLevel.DISK, store)) {
          return cacheBytes(all, onDisk);
        }
      }
    }
    held.trimToSize();
    Pin pin = store.fill(id, builder.finishAsObjects(held), task).heldBy(task);
    return new ListCursor<>(held, task::checkNotAborted, pin::close);
  }

  private Cursor<T> cacheBytes(Cursor<T> records, BlockBuilder target) throws IOException {
    InputStream pages = new EncodingStream(records, task.codecs(), false);
    byte[] chunk = new byte[BlockBuilder.CHUNK_BYTES];
    for (int count = pages.readNBytes(chunk, 0, chunk.length);
        count > 0;
        count = pages.readNBytes(chunk, 0, chunk.length)) {
      if (!target.tryWrite(chunk, 0, count)) {
        InputStream start = store.hold(target.finish()).heldBy(task).open(task.codecs());
        return decode(
            new SequenceInputStream(
                Collections.enumeration(
                    List.of(start, new ByteArrayInputStream(chunk, 0, count), pages))));
      }
    }
    return decode(store.fill(id, target.finish(), task).heldBy(task).open(task.codecs()));
  }

  /** Lets go of each record as it is read. */
  private Cursor<T> drain(List<@Nullable Object> held) {
    return new Cursor<>() {
      private int index;

      @Override
      public @Nullable Object next() throws IOException {
        if (index == held.size()) {
          builder.close();
          return END;
        }
        return held.set(index++, null);
      }
    };
  }

  private Cursor<T> decode(InputStream pages) throws IOException {
    return new StoredRecords<>(pages, task.codecs(), task::checkNotAborted);
  }
}
