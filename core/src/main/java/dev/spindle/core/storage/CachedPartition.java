package dev.spindle.core.storage;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.page.EncodingStream;
import dev.spindle.core.page.JoinedStream;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.page.LocalFile;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cached partition in one of its forms. Immutable. */
sealed interface CachedPartition {
  /** What is reserved for it in the storage pool. */
  long memoryBytes();

  /** Its pages and an end marker. */
  InputStream openPages(Codecs codecs) throws IOException;

  record AsObjects(List<@Nullable Object> records, long memoryBytes) implements CachedPartition {
    <T> Cursor<T> open(RunningTask task) {
      return new ListCursor<>(records, task::checkNotAborted);
    }

    @Override
    public InputStream openPages(Codecs codecs) {
      return new EncodingStream(new ListCursor<>(records, () -> {}), codecs, false);
    }
  }

  record AsBytes(List<byte[]> chunks, long memoryBytes) implements CachedPartition {
    @Override
    public InputStream openPages(Codecs codecs) {
      Iterator<byte[]> remaining = chunks.iterator();
      return new JoinedStream() {
        @Override
        protected @Nullable InputStream nextPart() {
          return remaining.hasNext() ? new ByteArrayInputStream(remaining.next()) : null;
        }
      };
    }
  }

  record OnDisk(Path file) implements CachedPartition {
    static OnDisk write(InputStream pages, LocalDirs dirs) throws IOException {
      LocalFile file = dirs.createScratch("cache");
      try (pages;
          OutputStream buffered = new BufferedOutputStream(file, 256 << 10)) {
        pages.transferTo(buffered);
        buffered.flush();
        return new OnDisk(file.path());
      } catch (Throwable e) {
        file.discard();
        throw e;
      }
    }

    @Override
    public long memoryBytes() {
      return 0;
    }

    @Override
    public InputStream openPages(Codecs codecs) throws IOException {
      return Files.newInputStream(file);
    }
  }
}
