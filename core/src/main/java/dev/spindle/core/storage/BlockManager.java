package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorReport.BlocksSeen;
import dev.spindle.core.cluster.Replica;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.memory.OffHeapPool;
import dev.spindle.core.memory.UnifiedMemoryManager;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageReader;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.Broadcasts;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.TaskAbortedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One executor's cache of partitions. Thread-safe.
 *
 * <p>A copy that cannot be opened gives way to the next, and the last to computing the partition.
 * Once records have been handed out that is too late, because another version may differ. The task
 * then starts again, which does not count as a failure.
 */
public final class BlockManager {
  private static final Logger LOG = LogManager.getLogger(BlockManager.class);

  /** What a task that succeeded leaves in the caches. */
  public record Cached(List<BlockId> blocks, List<Replica> replicas) {
    private static final Cached NOTHING = new Cached(List.of(), List.of());
  }

  private final ExecutorId self;
  private final ClusterLink link;
  private final BlockStore store;
  private final Replicator replicator;
  private final BroadcastCache broadcasts;

  /** Of the partitions that each task saw, so that the driver can tell two versions apart. */
  private final Map<RunningTask, Map<BlockId, Long>> fingerprints = new ConcurrentHashMap<>();

  public BlockManager(
      ExecutorInfo self,
      UnifiedMemoryManager memory,
      OffHeapPool offHeap,
      Codecs codecs,
      LocalDirs dirs,
      ClusterLink link) {
    this.self = self.id();
    this.link = link;
    this.store = new BlockStore(memory, offHeap, codecs, dirs, link::report);
    this.replicator = new Replicator(self.node(), store, link);
    this.broadcasts = new BroadcastCache(store, link);
  }

  public Broadcasts broadcasts() {
    return broadcasts;
  }

  /**
   * Reads a partition from this executor or from another, or else computes it and caches it here.
   *
   * @param mayHaveHolders false saves asking the driver
   */
  public <T> Cursor<T> getOrCompute(
      BlockId id,
      StorageLevel level,
      boolean mayHaveHolders,
      RunningTask task,
      Callable<Cursor<T>> compute)
      throws Exception {
    if (task.attemptNumber() > 0 && store.isPublished(id) && !link.holdersOf(id).contains(self)) {
      store.drop(id); // This copy may be why the driver refused the last attempt.
    }
    Cursor<T> cached = readLocal(id, task);
    if (cached == null && mayHaveHolders) {
      cached = readFromHolders(id, task);
    }
    if (cached != null) {
      return cached;
    }
    if (!store.claim(id, level, task)) {
      store.awaitFilling(id, task);
      cached = readLocal(id, task);
      return cached != null ? cached : computeWatched(id, task, compute);
    }
    try {
      return new Unroller<T>(id, level, store, task).cache(computeWatched(id, task, compute));
    } finally {
      store.endFilling(id, task, fingerprints.getOrDefault(task, Map.of()).get(id));
    }
  }

  /** Opens a block for another executor. */
  public Optional<InputStream> openForPeer(BlockId id) throws IOException {
    Pin pin = store.readPublic(id);
    try {
      return pin == null ? Optional.empty() : Optional.of(pin.open(store.codecs));
    } catch (IOException e) {
      store.drop(id);
      throw e;
    }
  }

  public BlockSink receiveReplica(BlockId id, long tag) {
    return replicator.receive(id, StorageLevel.ofReplica(tag));
  }

  /** Publishes and replicates the task's blocks if it succeeded, or else drops them. */
  public Cached endTask(RunningTask task, boolean succeeded) {
    Map<BlockId, Long> seen = Objects.requireNonNullElse(fingerprints.remove(task), Map.of());
    if (succeeded && !seen.isEmpty()) {
      link.report(new BlocksSeen(task.taskId(), seen));
    }
    if (task.cachedBlocks().isEmpty()) {
      return Cached.NOTHING;
    }
    Map<BlockId, StorageLevel> published = store.endTask(task, succeeded);
    List<Replica> replicas = new ArrayList<>();
    published.forEach((id, level) -> replicas.addAll(replicator.replicate(id, level)));
    return new Cached(List.copyOf(published.keySet()), replicas);
  }

  /**
   * Forgets the blocks of an RDD or broadcast at once, and returns the work of freeing them, which
   * may wait for the disk.
   */
  public Runnable removeAll(BlockId.Kind kind, int owner) {
    if (kind == BlockId.Kind.BROADCAST) {
      broadcasts.forget(owner);
    }
    return store.remove(new BlockId(kind, owner, 0)::hasSameOwner);
  }

  public void evict(long bytes) {
    store.evict(bytes);
  }

  private <T> Cursor<T> computeWatched(BlockId id, RunningTask task, Callable<Cursor<T>> compute)
      throws Exception {
    return new FingerprintCursor<>(compute.call(), fingerprint -> noteSeen(task, id, fingerprint));
  }

  private void noteSeen(RunningTask task, BlockId id, long fingerprint) {
    fingerprints.computeIfAbsent(task, key -> new ConcurrentHashMap<>()).put(id, fingerprint);
  }

  private <T> @Nullable Cursor<T> readLocal(BlockId id, RunningTask task) throws IOException {
    Pin pin = store.read(id, task);
    if (pin == null) {
      return null;
    }
    noteSeen(task, id, Objects.requireNonNullElse(store.fingerprintOf(id), BlocksSeen.AS_LISTED));
    if (pin.content() instanceof BlockContent.AsObjects objects) {
      return new ListCursor<>(objects.records(), task::checkNotAborted, pin::close);
    }
    Consumer<IOException> onDamage =
        failure -> {
          store.drop(id);
          // A disk that spoils what this very task wrote would make it start again for ever.
          if (!task.cachedBlocks().contains(id)) {
            throw startAgain(task, id, self, failure);
          }
        };
    try {
      return new StoredRecords<>(
          pin.open(store.codecs), store.codecs, task::checkNotAborted, onDamage);
    } catch (IOException e) {
      pin.close();
      warnUnlessInterrupted(id, self, e);
      store.drop(id);
      return null;
    }
  }

  private <T> @Nullable Cursor<T> readFromHolders(BlockId id, RunningTask task) throws IOException {
    for (ExecutorId holder : link.holdersOf(id)) {
      Cursor<T> records;
      if (holder.equals(self)) {
        store.confirm(id);
        records = readLocal(id, task);
      } else {
        records = readRemote(id, holder, task);
      }
      if (records != null) {
        return records;
      }
    }
    return null;
  }

  private <T> @Nullable Cursor<T> readRemote(BlockId id, ExecutorId holder, RunningTask task)
      throws IOException {
    try {
      InputStream pages = link.fetchBlock(id, holder).orElse(null);
      if (pages == null) {
        return null;
      }
      task.listeners().closeAtEnd(pages);
      noteSeen(task, id, BlocksSeen.AS_LISTED);
      if (task.attemptNumber() > 0) {
        // The last attempt may have broken off in this very block, so this one takes no chance.
        return new StoredRecords<>(
            downloadAndVerify(id, pages, task), store.codecs, task::checkNotAborted);
      }
      return new StoredRecords<>(
          pages,
          store.codecs,
          task::checkNotAborted,
          failure -> {
            if (!(failure instanceof InterruptedIOException)) {
              throw startAgain(task, id, holder, failure);
            }
          });
    } catch (IOException e) {
      warnUnlessInterrupted(id, holder, e);
      return null;
    }
  }

  private InputStream downloadAndVerify(BlockId id, InputStream pages, RunningTask task)
      throws IOException {
    Pin pin;
    try (pages;
        BlockBuilder builder = new BlockBuilder(id, StorageLevel.DISK, store)) {
      pin = store.hold(builder.finishWith(pages)).heldBy(task);
    }
    try (InputStream copy = pin.content().open(store.codecs)) {
      PageReader reader = new PageReader(copy, store.codecs.newDecoder());
      for (Page page = reader.next(null); page != null; page = reader.next(page)) {
        task.checkNotAborted();
      }
    }
    return pin.open(store.codecs);
  }

  private static TaskAbortedException startAgain(
      RunningTask task, BlockId id, ExecutorId holder, IOException failure) {
    task.checkNotAborted();
    String reason =
        "cached block %s of %s broke off (%s)".formatted(id, holder, failure.getMessage());
    LOG.warn(
        "Task {} of stage {} starts again, because {}", task.partition(), task.stageId(), reason);
    return task.abort(new TaskOutcome.Killed(reason));
  }

  private static void warnUnlessInterrupted(BlockId id, ExecutorId holder, IOException failure)
      throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw failure;
    }
    LOG.warn("Cannot read cached block {} of {}: {}", id, holder, failure.toString());
  }
}
