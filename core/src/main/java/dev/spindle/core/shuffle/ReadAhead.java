package dev.spindle.core.shuffle;

import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.page.Extents;
import dev.spindle.core.page.PageWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The small blocks that some maps wrote for a row of neighbouring reducers. The first of those
 * reducers to reach a map reads the blocks of all, which spares the others two files each. Their
 * pages are verified later, like any others. Thread-safe.
 */
final class ReadAhead {
  /** A map may take this many times its even share of the memory. */
  private static final int MOST_SHARES = 4;

  private static final byte[] END_MARKER = PageWriter.endMarker();

  /** The two files of a map. */
  record MapFiles(Path index, Path data) {}

  /** The block of the row's reducer {@code i} lies between bounds {@code i} and {@code i + 1}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Blocks(byte[] bytes, int[] bounds) {}

  private static final Blocks NOT_HELD = new Blocks(new byte[0], new int[0]);

  private final ShuffleRange first;
  private final int reducers;
  private final LongFunction<MapFiles> files;
  private final long mostBytesPerMap;
  private final AtomicLong bytesLeft;
  private final AtomicReferenceArray<@Nullable Blocks> byMap;

  /** The row starts at the reducer of {@code first}. {@code files} takes a map's task id. */
  ReadAhead(ShuffleRange first, int reducers, long mostBytes, LongFunction<MapFiles> files) {
    this.first = first;
    this.reducers = reducers;
    this.files = files;
    this.mostBytesPerMap = MOST_SHARES * mostBytes / first.mapTaskIds().size();
    this.bytesLeft = new AtomicLong(mostBytes);
    this.byMap = new AtomicReferenceArray<>(first.mapTaskIds().size());
  }

  int shuffleId() {
    return first.shuffleId();
  }

  boolean covers(ShuffleRange range) {
    return range.shuffleId() == first.shuffleId()
        && range.reducer() >= first.reducer()
        && range.reducer() < first.reducer() + reducers
        && range.mapTaskIds().equals(first.mapTaskIds());
  }

  /**
   * Returns a block and an end marker, or null if the block has to be read from its file.
   *
   * @param map a position in the range's list of maps
   */
  @Nullable InputStream open(int map, int reducer) {
    Blocks blocks = byMap.get(map);
    if (blocks == null) {
      blocks = load(map);
    }
    if (blocks.bounds().length == 0) {
      return null;
    }
    int start = blocks.bounds()[reducer - first.reducer()];
    int length = blocks.bounds()[reducer - first.reducer() + 1] - start;
    byte[] stream = Arrays.copyOfRange(blocks.bytes(), start, start + length + END_MARKER.length);
    System.arraycopy(END_MARKER, 0, stream, length, END_MARKER.length);
    return new ByteArrayInputStream(stream);
  }

  private Blocks load(int map) {
    Blocks blocks;
    try {
      blocks = read(files.apply(first.mapTaskIds().get(map)));
    } catch (IOException e) {
      blocks =
          NOT_HELD; // The reducers that it concerns meet the failure in the file, and report it.
    }
    if (byMap.compareAndSet(map, null, blocks)) {
      bytesLeft.addAndGet(-blocks.bytes().length - (long) Integer.BYTES * blocks.bounds().length);
    }
    return blocks;
  }

  private Blocks read(MapFiles map) throws IOException {
    List<Extents> row = ShuffleIndex.read(map.index(), first.reducer(), reducers);
    long start = Long.MAX_VALUE;
    long end = 0;
    for (Extents extents : row) {
      if (extents.count() > 0) {
        start = Math.min(start, extents.start(0));
        end = Math.max(end, extents.end(extents.count() - 1));
      }
    }
    long length = Math.max(0, end - start);
    if (length > Math.min(mostBytesPerMap, bytesLeft.get())) {
      return NOT_HELD;
    }
    if (length == 0) {
      return new Blocks(new byte[0], new int[reducers + 1]);
    }
    try (FileChannel data = FileChannel.open(map.data())) {
      return gather(row, ShuffleIndex.readAt(data, data.size(), start, length, map.data()), start);
    }
  }

  private static Blocks gather(List<Extents> row, ByteBuffer span, long spanStart) {
    ByteBuffer gathered = ByteBuffer.allocate(span.capacity());
    int[] bounds = new int[row.size() + 1];
    for (int reducer = 0; reducer < row.size(); reducer++) {
      Extents extents = row.get(reducer);
      for (int extent = 0; extent < extents.count(); extent++) {
        int offset = (int) (extents.start(extent) - spanStart);
        gathered.put(span.slice(offset, (int) (extents.end(extent) - extents.start(extent))));
      }
      bounds[reducer + 1] = gathered.position();
    }
    return new Blocks(gathered.array(), bounds);
  }
}
