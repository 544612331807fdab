package dev.spindle.core.shuffle;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.common.Cleaners;
import dev.spindle.core.page.ExtentStream;
import dev.spindle.core.page.LocalFile;
import dev.spindle.core.page.PageReader;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A partitioned file of one task, written and then read. It is deleted when the task ends, if not
 * before.
 */
final class Spill {
  private static final Logger LOG = LogManager.getLogger(Spill.class);

  private final LocalFile target;
  private final PartitionedFile file;
  private final RunningTask task;
  private Runnable forget = () -> {};
  private boolean lent;

  Spill(int partitionCount, PairCodec codec, RunningTask task) throws IOException {
    this.target = task.services().localDirs().createScratch("spill");
    this.file = new PartitionedFile(target, partitionCount, codec, task);
    this.task = task;
    forget = task.listeners().closeAtEnd(this::atTaskEnd);
  }

  PartitionedFile file() {
    return file;
  }

  void finish() throws IOException {
    file.finish();
    task.metrics().add(Metric.SPILLED_BYTES, file.length());
  }

  /** Reads a partition. No file stays open between pages, so a reader may be abandoned. */
  PageSource open(int partition) {
    ExtentStream stream = new ExtentStream(target.path(), file.extents(partition));
    PageReader reader = new PageReader(stream, task.codecs().newDecoder());
    return recycled -> {
      RunningTask reading = RunningTask.current();
      if (reading != null) {
        reading.checkNotAborted();
      }
      try (stream) {
        return reader.next(recycled);
      }
    };
  }

  SpilledValues values(int partition) {
    return new SpilledValues(
        () -> new PagePairs(open(partition), new PairCodec(task.codecs(), true)).map(Tuple2::_2));
  }

  /** Returns values for the user's code, which may read them until the task ends. */
  SpilledValues lendValues(int partition) {
    lent = true;
    return values(partition);
  }

  /** Returns the same records, and deletes the file after the last. */
  <T> Cursor<T> deletedAfter(Cursor<T> records) {
    return new Cursor<>() {
      private boolean deleted;

      @Override
      public @Nullable Object next() throws Exception {
        Object record = records.next();
        if (record == END && !lent && !deleted) {
          deleted = true;
          delete();
        }
        return record;
      }
    };
  }

  void delete() throws IOException {
    target.discard();
    forget.run();
  }

  private void atTaskEnd() throws IOException {
    if (lent && !task.cachedBlocks().isEmpty()) {
      // A cached partition may hold the lent values, so the file lives as long as they do.
      LocalFile kept = target;
      Cleaners.whenUnreachable(this, () -> deleteQuietly(kept));
    } else {
      delete();
    }
  }

  private static void deleteQuietly(LocalFile file) {
    try {
      file.discard();
    } catch (IOException e) {
      LOG.warn("Cannot delete {}: {}", file.path(), e.toString());
    }
  }
}
