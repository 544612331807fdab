package dev.spindle.core.shuffle;

import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.page.DamagedDataException;
import dev.spindle.core.page.ExtentStream;
import dev.spindle.core.page.Extents;
import dev.spindle.core.page.JoinedStream;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.page.LocalFile;
import dev.spindle.core.page.PageWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The shuffle files of a node: one data file and one index for each map attempt, named by its task
 * id. Nobody learns that id before the attempt has succeeded, so no file is read half written.
 * Thread-safe.
 */
public final class IndexShuffleBlockResolver {
  private static final Logger LOG = LogManager.getLogger(IndexShuffleBlockResolver.class);

  private static final String DATA = ".data";
  private static final String INDEX = ".index";

  private final LocalDirs dirs;
  private final ReadAheads readAheads = new ReadAheads();

  public IndexShuffleBlockResolver(LocalDirs dirs) {
    this.dirs = dirs;
  }

  /** Returns, for each map in turn, its pages and an end marker, or else a failure marker. */
  public InputStream open(ShuffleRange range) {
    int shuffleId = range.shuffleId();
    ReadAhead ahead =
        readAheads.covering(
            range,
            taskId ->
                new ReadAhead.MapFiles(indexFile(shuffleId, taskId), dataFile(shuffleId, taskId)));
    return new JoinedStream() {
      private int nextMap;

      @Override
      protected @Nullable InputStream nextPart() {
        if (nextMap == range.mapTaskIds().size()) {
          return null;
        }
        int map = nextMap++;
        InputStream held = ahead == null ? null : ahead.open(map, range.reducer());
        return held != null
            ? held
            : openMap(shuffleId, range.mapTaskIds().get(map), range.reducer());
      }
    };
  }

  public void removeShuffle(int shuffleId) throws IOException {
    readAheads.forget(shuffleId);
    dirs.deleteFolder(folder(shuffleId));
  }

  LocalFile createDataFile(int shuffleId, long taskId) throws IOException {
    return dirs.create(folder(shuffleId), taskId, taskId + DATA);
  }

  void writeIndex(int shuffleId, long taskId, List<Extents> byReducer) throws IOException {
    try (LocalFile index = dirs.create(folder(shuffleId), taskId, taskId + INDEX)) {
      index.write(ShuffleIndex.encode(byReducer));
    }
  }

  void discard(int shuffleId, long taskId) {
    try {
      Files.deleteIfExists(dataFile(shuffleId, taskId));
      Files.deleteIfExists(indexFile(shuffleId, taskId));
    } catch (IOException e) {
      LOG.warn("Cannot delete the output of a failed map task: {}", e.toString());
    }
  }

  private InputStream openMap(int shuffleId, long taskId, int reducer) {
    Path data = dataFile(shuffleId, taskId);
    try {
      Extents extents = ShuffleIndex.read(indexFile(shuffleId, taskId), reducer, 1).get(0);
      // Checked now, because a failure marker cannot stand in the middle of a page.
      if (extents.count() > 0 && Files.size(data) < extents.end(extents.count() - 1)) {
        throw new DamagedDataException(data + " is cut short");
      }
      return new ExtentStream(data, extents);
    } catch (IOException e) {
      String message =
          e instanceof NoSuchFileException ? e.getMessage() + " is missing" : e.toString();
      return new ByteArrayInputStream(PageWriter.failureMarker(message));
    }
  }

  private Path dataFile(int shuffleId, long taskId) {
    return dirs.find(folder(shuffleId), taskId, taskId + DATA);
  }

  private Path indexFile(int shuffleId, long taskId) {
    return dirs.find(folder(shuffleId), taskId, taskId + INDEX);
  }

  private static String folder(int shuffleId) {
    return "shuffle-" + shuffleId;
  }
}
