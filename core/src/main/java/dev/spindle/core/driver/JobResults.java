package dev.spindle.core.driver;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.SizeEstimator;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.page.LocalFile;
import dev.spindle.core.storage.ResultRoute;
import dev.spindle.core.storage.StoredRecords;
import dev.spindle.core.storage.TaskResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The results of one job. The larger ones wait in the driver's local folders until the job has
 * succeeded, so they take no heap while they arrive and outlive their executors. Thread-safe.
 */
final class JobResults implements AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(JobResults.class);

  private static final int MAX_RECORDS = Integer.MAX_VALUE - 8;

  private final ResultRoute route;
  private final LocalDirs dirs;
  private final Codecs codecs;
  private final Runnable onClose;

  // Guarded by this.
  private final Map<Long, Path> filesByTaskId = new HashMap<>();
  private final Map<Integer, Long> bytesByPartition = new HashMap<>();
  private long totalBytes;
  private boolean closed;

  JobResults(ResultRoute route, LocalDirs dirs, Codecs codecs, Runnable onClose) {
    this.route = route;
    this.dirs = dirs;
    this.codecs = codecs;
    this.onClose = onClose;
  }

  ResultRoute route() {
    return route;
  }

  /** The sink refuses the write that takes the job over a limit. */
  BlockSink receive(int partition, long taskId) throws IOException {
    LocalFile file = dirs.createScratch("result");
    return new BlockSink() {
      private long length;
      private boolean kept;

      @Override
      public void write(byte[] bytes, int offset, int count) throws IOException {
        length += count;
        admit(partition, length);
        file.write(bytes, offset, count);
      }

      @Override
      public void commit() throws IOException {
        file.close();
        keep(taskId, file.path());
        kept = true;
      }

      @Override
      public void close() throws IOException {
        if (!kept) {
          file.discard();
        }
      }
    };
  }

  /** Decodes the first {@code limit} records of some tasks' reports into one list. */
  <U> List<U> read(List<byte[]> reports, long limit) {
    List<TaskResult> results = reports.stream().map(TaskResult::new).toList();
    long bytes = results.stream().mapToLong(TaskResult::bytes).sum();
    long count = Math.min(limit, results.stream().mapToLong(TaskResult::recordCount).sum());
    try {
      route.checkSize(bytes);
    } catch (SpindleException e) {
      throw new JobFailedException(String.valueOf(e.getMessage()), false, null);
    }
    if (count > MAX_RECORDS) {
      throw new JobFailedException(
          "%s returns %d records, more than a list can hold. Save them to files, or fetch fewer."
              .formatted(route.action(), count),
          false,
          null);
    }
    try {
      List<U> records = decodeIfItFits(results, (int) count);
      if (records != null) {
        return records;
      }
    } catch (OutOfMemoryError e) {
      LOG.debug("One allocation for {} was too large for the heap", route.action(), e);
    } catch (IOException e) {
      throw new JobFailedException(
          "Cannot read the results of %s from the driver's local folders: %s"
              .formatted(route.action(), e),
          false,
          e);
    }
    throw new JobFailedException(tooLargeForHeap(bytes), false, null);
  }

  @Override
  public void close() {
    List<Path> files;
    synchronized (this) {
      closed = true;
      files = List.copyOf(filesByTaskId.values());
      filesByTaskId.clear();
      bytesByPartition.clear();
    }
    onClose.run();
    files.forEach(DriverBlocks::delete);
  }

  private <U> @Nullable List<U> decodeIfItFits(List<TaskResult> results, int count)
      throws IOException {
    List<U> all = new ArrayList<>(count);
    HeapGuard guard = new HeapGuard();
    LongSupplier bytesToCome = () -> (long) (meanRecordBytes(all) * (count - all.size()));
    boolean[] fits = {true};
    for (TaskResult result : results) {
      if (all.size() == count) {
        break;
      }
      try (InputStream pages = open(result)) {
        StoredRecords<U> records =
            new StoredRecords<>(pages, codecs, () -> fits[0] &= guard.isGoingToFit(bytesToCome));
        for (long left = Math.min(result.recordCount(), count - all.size());
            left > 0 && fits[0];
            left--) {
          all.add(Unchecked.cast(records.next()));
        }
      }
      if (!fits[0]) {
        return null;
      }
    }
    return all;
  }

  private static double meanRecordBytes(List<?> records) {
    return records.isEmpty() ? 0 : (double) SizeEstimator.estimate(records) / records.size();
  }

  private InputStream open(TaskResult result) throws IOException {
    Optional<InputStream> direct = result.directPages();
    return direct.isPresent() ? direct.get() : Files.newInputStream(fileOf(result.taskId()));
  }

  private synchronized Path fileOf(long taskId) {
    return requireNonNull(filesByTaskId.get(taskId), "A result was reported before it arrived");
  }

  /** A partition counts once, however many attempts send it. */
  private synchronized void admit(int partition, long length) throws IOException {
    checkOpen();
    long known = bytesByPartition.getOrDefault(partition, 0L);
    if (length > known) {
      bytesByPartition.put(partition, length);
      totalBytes += length - known;
    }
    route.checkSize(totalBytes);
    if (totalBytes > Runtime.getRuntime().maxMemory()) {
      throw new SpindleException(tooLargeForHeap(totalBytes));
    }
  }

  private synchronized void keep(long taskId, Path file) throws IOException {
    checkOpen();
    filesByTaskId.put(taskId, file);
  }

  private synchronized void checkOpen() throws IOException {
    if (closed) {
      throw new IOException("The job has ended");
    }
  }

  private String tooLargeForHeap(long encodedBytes) {
    return "The results of %s (at least %s while still encoded) do not fit in the driver's heap of %s. Save them to files, fetch fewer, or raise --driver-memory%s."
        .formatted(
            route.action(),
            Sizes.format(encodedBytes),
            Sizes.format(Runtime.getRuntime().maxMemory()),
            route.maxTotalBytes() == 0
                ? ""
                : " (spark.driver.maxResultSize allows "
                    + Sizes.format(route.maxTotalBytes())
                    + ")");
  }
}
