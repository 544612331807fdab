package dev.spindle.core.driver;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockServer;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.page.LocalFile;
import dev.spindle.core.scheduler.SchedulerSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.ResultRoute;
import dev.spindle.core.storage.StorageSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * The driver's blocks: broadcast chunks and added files to serve, and results to take. Thread-safe.
 */
final class DriverBlocks implements BlockServer {
  private static final Logger LOG = LogManager.getLogger(DriverBlocks.class);

  private static final int MAX_CHUNK_ON_HEAP = 64 << 10;

  /** The results in a job's reports together take at most this fraction of the heap. */
  private static final int HEAP_PER_DIRECT_BYTE = 16;

  private static final int ALWAYS_DIRECT_BYTES = 1 << 10;

  private record Content(Opener opener, Runnable free) {}

  private interface Opener {
    InputStream open() throws IOException;
  }

  private final LocalDirs dirs;
  private final Codecs codecs;
  private final long maxDirectBytes;
  private final long maxResultBytes;
  private final Map<BlockId, Content> contents = new ConcurrentHashMap<>();
  private final Map<Integer, JobResults> openResults = new ConcurrentHashMap<>();
  private final AtomicInteger nextResultsId = new AtomicInteger();

  DriverBlocks(Settings settings, LocalDirs dirs, Codecs codecs) {
    this.dirs = dirs;
    this.codecs = codecs;
    this.maxDirectBytes = settings.get(StorageSettings.MAX_DIRECT_RESULT);
    this.maxResultBytes = settings.get(SchedulerSettings.MAX_RESULT_SIZE);
  }

  static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      LOG.warn("Cannot delete {}: {}", file, e.toString());
    }
  }

  void putChunk(BlockId block, byte[] bytes) throws IOException {
    if (bytes.length <= MAX_CHUNK_ON_HEAP) {
      contents.put(block, new Content(() -> new ByteArrayInputStream(bytes), () -> {}));
      return;
    }
    try (LocalFile file = dirs.createScratch("broadcast")) {
      file.write(bytes);
      Path path = file.path();
      contents.put(block, new Content(() -> Files.newInputStream(path), () -> delete(path)));
    }
  }

  void put(BlockId block, Path file) {
    contents.put(block, new Content(() -> Files.newInputStream(file), () -> {}));
  }

  /** A broadcast's chunks are numbered from 0 without a gap. */
  void removeBroadcast(int id) {
    for (int index = 0; ; index++) {
      Content chunk = contents.remove(new BlockId(BlockId.Kind.BROADCAST, id, index));
      if (chunk == null) {
        return;
      }
      chunk.free().run();
    }
  }

  /** Takes a job's results until they are closed. */
  JobResults expectResults(String action, int taskCount) {
    int id = nextResultsId.getAndIncrement();
    long heapShare =
        Runtime.getRuntime().maxMemory() / HEAP_PER_DIRECT_BYTE / Math.max(1, taskCount);
    long direct = Math.min(maxDirectBytes, Math.max(ALWAYS_DIRECT_BYTES, heapShare));
    ResultRoute route =
        new ResultRoute(id, action, (int) Math.min(direct, Integer.MAX_VALUE / 2), maxResultBytes);
    JobResults results = new JobResults(route, dirs, codecs, () -> openResults.remove(id));
    openResults.put(id, results);
    return results;
  }

  @Override
  public InputStream openShuffle(ShuffleRange range) throws IOException {
    throw new IOException("The driver holds no shuffle files");
  }

  @Override
  public Optional<InputStream> openBlock(BlockId block) throws IOException {
    Content content = contents.get(block);
    return content == null ? Optional.empty() : Optional.of(content.opener().open());
  }

  @Override
  public BlockSink receiveBlock(BlockId block, long taskId) throws IOException {
    JobResults results =
        block.kind() == BlockId.Kind.RESULT ? openResults.get(block.owner()) : null;
    if (results == null) {
      throw new IOException("No job is waiting for " + block);
    }
    return results.receive(block.index(), taskId);
  }
}
