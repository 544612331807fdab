package dev.spindle.core.shuffle;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.page.Extents;
import dev.spindle.core.page.LocalFile;
import dev.spindle.core.page.PageFile;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Writes pairs to one file, gathered into pages by partition. A full page is written at once, so a
 * partition's pages lie scattered and nothing is merged at the end. Both map outputs and spills are
 * such files.
 */
final class PartitionedFile {
  private static final int PAGE_BYTES = 496 << 10;
  private static final int FIRST_BUFFER_BYTES = 256;

  /** A buffer grows by doubling; the rest is room for the record that fills the page. */
  static final int MAX_PAGE_BYTES = 512 << 10;

  private static final class Partition {
    final Extents extents = new Extents();
    final CRC32C checksum = new CRC32C();
    ByteOutput buffer = new ByteOutput(0);
    int reservedBytes;
    int count;
    long writtenBytes;
  }

  private final PageFile file;
  private final PairCodec codec;
  private final MemoryLease lease;
  private final RunningTask task;
  private final @Nullable Partition[] partitions;
  private long bufferedBytes;
  private long records;
  private int largestPage;

  PartitionedFile(LocalFile target, int partitionCount, PairCodec codec, RunningTask task) {
    this.file = new PageFile(target, codec.encoder(), task.services().compressPages());
    this.codec = codec;
    this.lease = task.memory().lease("write buffers");
    this.task = task;
    this.partitions = new Partition[partitionCount];
  }

  void add(int partition, @Nullable Object key, @Nullable Object value) throws IOException {
    Partition target = partition(partition);
    codec.writeKey(key, target.buffer);
    codec.writeValue(value, target.buffer);
    added(target);
  }

  /** Adds a pair whose key is already encoded. */
  void add(int partition, byte[] bytes, int keyStart, int keyLength, @Nullable Object value)
      throws IOException {
    Partition target = partition(partition);
    int mark = KeyedPage.beginField(target.buffer);
    target.buffer.write(bytes, keyStart, keyLength);
    KeyedPage.endField(target.buffer, mark);
    codec.writeValue(value, target.buffer);
    added(target);
  }

  /** Copies a pair out of a page. */
  void copy(int partition, byte[] bytes, int record) throws IOException {
    Partition target = partition(partition);
    target.buffer.write(bytes, record, KeyedPage.recordEnd(bytes, record) - record);
    added(target);
  }

  /** Writes what is buffered and closes the file. */
  void finish() throws IOException {
    flushAll();
    lease.close();
    file.finish();
  }

  long length() {
    return file.length();
  }

  long recordCount() {
    return records;
  }

  int partitionCount() {
    return partitions.length;
  }

  int largestPage() {
    return largestPage;
  }

  /** What a partition's records take before they are compressed. */
  long rawBytes(int partition) {
    Partition found = partitions[partition];
    return found == null ? 0 : found.writtenBytes;
  }

  Extents extents(int partition) {
    Partition found = partitions[partition];
    return found == null ? new Extents() : found.extents;
  }

  /** Covers each partition's records and their order, but not where pages were cut. */
  long checksum() {
    long combined = 0;
    for (Partition partition : partitions) {
      combined =
          combined * 0x9E3779B97F4A7C15L
              + (partition == null ? 0 : partition.checksum.getValue() + 1);
    }
    return combined;
  }

  private Partition partition(int index) {
    if (index < 0 || index >= partitions.length) {
      throw new SpindleException(
          "A partitioner returned %d for a key, but has %d partitions. For hashes, use Math.floorMod."
              .formatted(index, partitions.length));
    }
    Partition found = partitions[index];
    if (found == null) {
      found = new Partition();
      partitions[index] = found;
    }
    return found;
  }

  private void added(Partition target) throws IOException {
    target.count++;
    if (target.buffer.size() >= target.reservedBytes) {
      growOrFlush(target);
    }
  }

  private void growOrFlush(Partition target) throws IOException {
    if (target.buffer.size() >= PAGE_BYTES) {
      flush(target);
      if (target.buffer.array().length > MAX_PAGE_BYTES) {
        target.buffer = new ByteOutput(0);
      }
      return;
    }
    int capacity =
        Math.min(
            MAX_PAGE_BYTES,
            Math.max(FIRST_BUFFER_BYTES, 4 * Integer.highestOneBit(target.buffer.size())));
    int reserved = capacity - capacity / 32;
    bufferedBytes += reserved - target.reservedBytes;
    target.reservedBytes = reserved;
    if (lease.tryCover(bufferedBytes)) {
      ByteOutput larger = new ByteOutput(capacity);
      larger.write(target.buffer.array(), 0, target.buffer.size());
      target.buffer = larger;
    } else {
      flushAll();
    }
  }

  private void flushAll() throws IOException {
    for (Partition partition : partitions) {
      if (partition != null && partition.reservedBytes + partition.count > 0) {
        flush(partition);
        partition.buffer = new ByteOutput(0);
        partition.reservedBytes = 0;
      }
    }
    bufferedBytes = 0;
  }

  private void flush(Partition partition) throws IOException {
    if (partition.count > 0) {
      task.checkNotAborted();
      partition.checksum.update(partition.buffer.array(), 0, partition.buffer.size());
      partition.writtenBytes += partition.buffer.size();
      largestPage = Math.max(largestPage, partition.buffer.size());
      file.append(partition.buffer, partition.count, partition.extents);
      records += partition.count;
      partition.count = 0;
    }
  }
}
