package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.memory.OffHeapPool;
import dev.spindle.core.page.LocalFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a block bit by bit, reserving as it grows, and moves it to disk when memory runs out and
 * its level allows. Closing it frees whatever was not handed over.
 */
final class BlockBuilder implements Closeable {
  static final int CHUNK_BYTES = 256 << 10;

  private final BlockId id;
  private final StorageLevel level;
  private final BlockStore store;

  private List<byte[]> chunks = new ArrayList<>();
  private List<ByteBuffer> slabs = new ArrayList<>();
  private @Nullable LocalFile file;
  private long length;
  private long reserved;

  BlockBuilder(BlockId id, StorageLevel level, BlockStore store) {
    this.id = id;
    this.level = level;
    this.store = store;
  }

  /** Makes the reservation of heap at least {@code total} bytes. */
  boolean tryCover(long total) {
    if (total <= reserved) {
      return true;
    }
    long wanted = total + total / 32 - reserved;
    if (!store.tryReserve(wanted, id)) {
      return false;
    }
    reserved += wanted;
    return true;
  }

  /** Appends all of the bytes, or none if the level has no room for them. */
  boolean tryWrite(byte[] bytes, int offset, int count) throws IOException {
    if (file == null && level.useMemory()) {
      if (level.useOffHeap()
          ? tryWriteOffHeap(bytes, offset, count)
          : tryWriteToHeap(bytes, offset, count)) {
        length += count;
        return true;
      }
      if (!level.useDisk()) {
        return false;
      }
    }
    (file == null ? moveToDisk() : file).write(bytes, offset, count);
    return true;
  }

  /** Hands over the bytes so far. */
  BlockContent finish() throws IOException {
    if (file == null) {
      return takeFromMemory();
    }
    file.close();
    BlockContent content = new BlockContent.OnDisk(file.path(), file.length());
    file = null;
    return content;
  }

  /** Appends the rest of a stream and hands over all. The level must allow the disk. */
  BlockContent finishWith(InputStream rest) throws IOException {
    byte[] buffer = new byte[CHUNK_BYTES];
    for (int count = rest.readNBytes(buffer, 0, buffer.length);
        count > 0;
        count = rest.readNBytes(buffer, 0, buffer.length)) {
      if (!tryWrite(buffer, 0, count)) {
        throw new IllegalStateException(level + " does not allow the disk");
      }
    }
    return finish();
  }

  /** Hands over the reservation, for the objects that it covers. */
  BlockContent finishAsObjects(List<@Nullable Object> records) {
    BlockContent content = new BlockContent.AsObjects(records, reserved);
    reserved = 0;
    return content;
  }

  @Override
  public void close() throws IOException {
    store.free(takeFromMemory());
    if (file != null) {
      file.discard();
      file = null;
    }
  }

  private boolean tryWriteToHeap(byte[] bytes, int offset, int count) {
    return tryCover(length + count)
        && chunks.add(Arrays.copyOfRange(bytes, offset, offset + count));
  }

  private boolean tryWriteOffHeap(byte[] bytes, int offset, int count) {
    while ((long) slabs.size() * OffHeapPool.SLAB_BYTES < length + count) {
      ByteBuffer slab = store.tryTakeSlab(id);
      if (slab == null) {
        return false;
      }
      slabs.add(slab);
    }
    for (int written = 0; written < count; ) {
      ByteBuffer slab = slabs.get((int) ((length + written) / OffHeapPool.SLAB_BYTES));
      int step = Math.min(count - written, slab.remaining());
      slab.put(bytes, offset + written, step);
      written += step;
    }
    return true;
  }

  private LocalFile moveToDisk() throws IOException {
    LocalFile created =
        store.dirs.createScratch(id.kind() == BlockId.Kind.RDD ? "cache" : "broadcast");
    file = created;
    try (InputStream inMemory = store.hold(takeFromMemory()).open(store.codecs)) {
      inMemory.transferTo(created);
    }
    return created;
  }

  private BlockContent takeFromMemory() {
    BlockContent content =
        slabs.isEmpty()
            ? new BlockContent.AsBytes(chunks, reserved)
            : new BlockContent.OffHeap(slabs);
    chunks = new ArrayList<>();
    slabs = new ArrayList<>();
    reserved = 0;
    length = 0;
    return content;
  }
}
