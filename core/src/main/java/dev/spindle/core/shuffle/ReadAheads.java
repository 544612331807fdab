package dev.spindle.core.shuffle;

import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.shuffle.ReadAhead.MapFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Decides where a {@link ReadAhead} pays, and keeps the latest few. Thread-safe. */
final class ReadAheads {
  private static final int FEWEST_MAPS = 32;
  private static final int FEWEST_REDUCERS = 4;
  private static final int MOST_REDUCERS = 128;

  /** Opening two files costs little beside reading a larger block. */
  private static final int LARGEST_MEAN_BLOCK = 8 << 10;

  /** The running tasks may straddle two rows, in each of the shuffles that they join. */
  private static final int KEPT = 6;

  private final long bytesEach = Math.min(8 << 20, Runtime.getRuntime().maxMemory() / 128);
  private final Deque<ReadAhead> newestFirst = new ArrayDeque<>();

  /** Returns null if the range is better read block by block. */
  @Nullable ReadAhead covering(ShuffleRange range, LongFunction<MapFiles> files) {
    if (range.mapTaskIds().size() < FEWEST_MAPS) {
      return null;
    }
    ReadAhead known = find(range);
    if (known != null) {
      return known;
    }
    try {
      ReadAhead planned = plan(range, files);
      return planned == null ? null : keep(planned, range);
    } catch (IOException e) {
      return null; // Reading block by block reports it as a failure of the right map.
    }
  }

  synchronized void forget(int shuffleId) {
    newestFirst.removeIf(row -> row.shuffleId() == shuffleId);
  }

  /** Takes the first map for typical. Rows are aligned, so that neighbours choose the same one. */
  private @Nullable ReadAhead plan(ShuffleRange range, LongFunction<MapFiles> files)
      throws IOException {
    MapFiles sample = files.apply(range.mapTaskIds().get(0));
    int reducers = ShuffleIndex.reducerCount(sample.index());
    if (reducers < FEWEST_REDUCERS || range.reducer() >= reducers) {
      return null;
    }
    long meanBlock = Files.size(sample.data()) / reducers + Integer.BYTES;
    long fitting = bytesEach / range.mapTaskIds().size() / meanBlock;
    if (meanBlock > LARGEST_MEAN_BLOCK || fitting < FEWEST_REDUCERS) {
      return null;
    }
    int width = Integer.highestOneBit((int) Math.min(fitting, MOST_REDUCERS));
    int start = range.reducer() / width * width;
    return new ReadAhead(
        new ShuffleRange(range.shuffleId(), range.mapTaskIds(), start),
        Math.min(width, reducers - start),
        bytesEach,
        files);
  }

  private synchronized @Nullable ReadAhead find(ShuffleRange range) {
    return newestFirst.stream().filter(row -> row.covers(range)).findFirst().orElse(null);
  }

  private synchronized ReadAhead keep(ReadAhead planned, ShuffleRange range) {
    ReadAhead rival = find(range);
    if (rival != null) {
      return rival;
    }
    if (newestFirst.size() == KEPT) {
      newestFirst.removeLast();
    }
    newestFirst.addFirst(planned);
    return planned;
  }
}
