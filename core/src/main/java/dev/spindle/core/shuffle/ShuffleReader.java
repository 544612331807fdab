package dev.spindle.core.shuffle;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.page.DamagedDataException;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageReader;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.TaskAbortedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One reducer's pages, in the order of the maps, so that a rerun sees the same order. Any failure
 * to read them aborts the task as a failed fetch.
 */
public final class ShuffleReader implements PageSource {
  /**
   * The maps are read in windows of at most this many nodes, which bounds what is fetched ahead.
   */
  private static final int NODES_PER_WINDOW = 16;

  private static final int MAPS_PER_WINDOW = 10_000;

  private record Fetch(InputStream stream, PageReader reader) {}

  private final ShuffleSpec shuffle;
  private final int reducer;
  private final MapLocations maps;
  private final IndexShuffleBlockResolver localFiles;
  private final RunningTask task;
  private final PairCodec codec;
  private final UserHashCheck hashCheck;
  private final Map<NodeId, Fetch> window = new HashMap<>();
  private final HotKeySampler hotKeys = new HotKeySampler();
  private final Runnable forget;
  private int map;
  private int windowEnd;

  private ShuffleReader(
      ShuffleSpec shuffle,
      int reducer,
      MapLocations maps,
      IndexShuffleBlockResolver localFiles,
      RunningTask task) {
    this.shuffle = shuffle;
    this.reducer = reducer;
    this.maps = maps;
    this.localFiles = localFiles;
    this.task = task;
    this.codec = new PairCodec(task.codecs(), shuffle.hashesKeys());
    this.hashCheck = new UserHashCheck(shuffle.partitioner(), reducer, codec);
    this.forget = task.listeners().closeAtEnd(this::closeWindow);
  }

  /** The {@code maps} are null where the stage was not expected to need this shuffle. */
  public static ShuffleReader open(
      ShuffleSpec shuffle,
      int reducer,
      @Nullable MapLocations maps,
      IndexShuffleBlockResolver localFiles,
      RunningTask task) {
    if (maps == null) {
      throw task.abort(
          new TaskOutcome.FetchFailed(
              shuffle.shuffleId(),
              TaskOutcome.FetchFailed.NO_MAP,
              -1,
              false,
              "a cached partition is gone, and so is the shuffle that it was made from"));
    }
    return new ShuffleReader(shuffle, reducer, maps, localFiles, task);
  }

  public <K, V> Cursor<Tuple2<K, V>> pairs() {
    return Unchecked.cast(new PagePairs(this, codec));
  }

  @Override
  public @Nullable Page next(@Nullable Page recycled) throws IOException {
    long start = System.nanoTime();
    Page page = fetchNext(recycled);
    task.metrics().add(Metric.SHUFFLE_WAIT_NANOS, System.nanoTime() - start);
    if (page == null) {
      hotKeys.report(codec, task.metrics());
    } else {
      task.metrics().add(Metric.SHUFFLE_READ_RECORDS, page.count());
      hotKeys.sample(page);
      if (shuffle.hashesKeys()) {
        hashCheck.check(page);
      }
    }
    return page;
  }

  private @Nullable Page fetchNext(@Nullable Page recycled) throws IOException {
    for (; map < maps.nodes().length; map++) {
      task.checkNotAborted();
      if (map == windowEnd) {
        closeWindow();
        openWindow();
      }
      Page page = readOfCurrentMap(recycled);
      if (page != null) {
        return page;
      }
    }
    closeWindow();
    forget.run();
    return null;
  }

  private @Nullable Page readOfCurrentMap(@Nullable Page recycled) {
    try {
      return requireNonNull(window.get(maps.nodes()[map])).reader().next(recycled);
    } catch (IOException e) {
      throw fetchFailed(map, e);
    }
  }

  private void openWindow() {
    Map<NodeId, List<Integer>> mapsByNode = new LinkedHashMap<>();
    while (windowEnd < maps.nodes().length
        && windowEnd - map < MAPS_PER_WINDOW
        && (mapsByNode.size() < NODES_PER_WINDOW
            || mapsByNode.containsKey(maps.nodes()[windowEnd]))) {
      mapsByNode
          .computeIfAbsent(maps.nodes()[windowEnd], node -> new ArrayList<>())
          .add(windowEnd++);
    }
    mapsByNode.forEach(
        (node, indexes) -> {
          ShuffleRange range =
              new ShuffleRange(
                  shuffle.shuffleId(),
                  indexes.stream().map(index -> maps.taskIds()[index]).toList(),
                  reducer);
          try {
            InputStream stream =
                isLocal(node)
                    ? localFiles.open(range)
                    : task.services().link().fetchShuffle(node, range);
            window.put(node, new Fetch(stream, new PageReader(stream, codec.decoder())));
          } catch (IOException e) {
            throw fetchFailed(indexes.get(0), e);
          }
        });
  }

  private void closeWindow() throws IOException {
    for (Map.Entry<NodeId, Fetch> fetch : window.entrySet()) {
      task.metrics()
          .add(
              isLocal(fetch.getKey()) ? Metric.SHUFFLE_LOCAL_BYTES : Metric.SHUFFLE_REMOTE_BYTES,
              fetch.getValue().reader().bytesRead());
      fetch.getValue().stream().close();
    }
    window.clear();
  }

  private boolean isLocal(NodeId node) {
    return node.equals(task.services().executor().node());
  }

  private TaskAbortedException fetchFailed(int failedMap, IOException cause) {
    NodeId node = maps.nodes()[failedMap];
    boolean damaged = cause instanceof DamagedDataException;
    String description =
        "cannot read map output from " + node + ": " + (damaged ? cause.getMessage() : cause);
    return task.abort(
        new TaskOutcome.FetchFailed(
            shuffle.shuffleId(),
            failedMap,
            maps.taskIds()[failedMap],
            !damaged && !isLocal(node),
            description));
  }
}
