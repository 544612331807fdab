package dev.spindle.core.storage;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.memory.OffHeapPool;
import dev.spindle.core.page.EncodingStream;
import dev.spindle.core.page.JoinedStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block in one of its forms. Immutable. */
sealed interface BlockContent {
  /** What it takes of the storage pool. */
  default long heapBytes() {
    return 0;
  }

  default long offHeapBytes() {
    return 0;
  }

  default long diskBytes() {
    return 0;
  }

  /** Its bytes, which for a partition are pages and an end marker. */
  InputStream open(Codecs codecs) throws IOException;

  record AsObjects(List<@Nullable Object> records, long heapBytes) implements BlockContent {
    @Override
    public InputStream open(Codecs codecs) {
      return new EncodingStream(new ListCursor<>(records, () -> {}, () -> {}), codecs, false);
    }
  }

  record AsBytes(List<byte[]> chunks, long heapBytes) implements BlockContent {
    @Override
    public InputStream open(Codecs codecs) {
      Iterator<byte[]> remaining = chunks.iterator();
      return new JoinedStream() {
        @Override
        protected @Nullable InputStream nextPart() {
          return remaining.hasNext() ? new ByteArrayInputStream(remaining.next()) : null;
        }
      };
    }
  }

  /** Each slab is filled up to its position. */
  record OffHeap(List<ByteBuffer> slabs) implements BlockContent {
    @Override
    public long offHeapBytes() {
      return (long) slabs.size() * OffHeapPool.SLAB_BYTES;
    }

    @Override
    public InputStream open(Codecs codecs) {
      Iterator<ByteBuffer> remaining = slabs.iterator();
      return new JoinedStream() {
        @Override
        protected @Nullable InputStream nextPart() {
          return remaining.hasNext() ? streamOf(remaining.next().duplicate().flip()) : null;
        }
      };
    }

    private static InputStream streamOf(ByteBuffer bytes) {
      return new InputStream() {
        @Override
        public int read() {
          return bytes.hasRemaining() ? bytes.get() & 0xFF : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
          if (!bytes.hasRemaining()) {
            return -1;
          }
          int count = Math.min(length, bytes.remaining());
          bytes.get(into, offset, count);
          return count;
        }
      };
    }
  }

  record OnDisk(Path file, long diskBytes) implements BlockContent {

    @Override
    public InputStream open(Codecs codecs) throws IOException {
      return Files.newInputStream(file);
    }
  }
}
