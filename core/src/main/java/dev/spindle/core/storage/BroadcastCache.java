package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.codec.SizeEstimator;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.page.JoinedStream;
import dev.spindle.core.task.Broadcasts;
import dev.spindle.core.task.RunningTask;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * An executor's broadcasts. Thread-safe.
 *
 * <p>Chunks are fetched in random order and kept on disk for peers, so executors that start
 * together soon serve each other instead of queueing at the driver. The value is a block of the
 * storage pool, which can be evicted while no task uses it and is then decoded again.
 */
final class BroadcastCache implements Broadcasts {
  private static final Logger LOG = LogManager.getLogger(BroadcastCache.class);

  private static final int VALUE_INDEX = -1;
  private static final int MAX_PEERS_PER_CHUNK = 2;

  /** A guess, for making room before the value can be measured. */
  private static final int HEAP_PER_ENCODED_BYTE = 2;

  private static final class Slot {
    final ReentrantLock loading = new ReentrantLock();

    /** An evicted value that is still on the heap is taken back, not decoded beside itself. */
    WeakReference<@Nullable Object> lastValue = new WeakReference<>(null);
  }

  private final BlockStore store;
  private final ClusterLink link;
  private final Map<Integer, Slot> slots = new ConcurrentHashMap<>();

  BroadcastCache(BlockStore store, ClusterLink link) {
    this.store = store;
    this.link = link;
  }

  /** The first caller fetches the value, and the others wait for it. */
  @Override
  public @Nullable Object value(Key key, RunningTask task) {
    Slot slot = slots.computeIfAbsent(key.id(), id -> new Slot());
    try {
      slot.loading.lockInterruptibly();
      try {
        return pinValue(key, slot, task);
      } finally {
        slot.loading.unlock();
      }
    } catch (IOException e) {
      throw new SpindleException("Cannot fetch broadcast " + key.id() + ": " + e.getMessage(), e);
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  void forget(int id) {
    slots.remove(id);
  }

  private @Nullable Object pinValue(Key key, Slot slot, RunningTask task) throws Exception {
    BlockId block = BroadcastChunks.name(key.id(), VALUE_INDEX);
    Pin known = store.readPublic(block);
    if (known != null) {
      Object value = ((BlockContent.AsObjects) known.content()).records().get(0);
      task.listeners().closeAtEnd(known);
      return value;
    }
    Object value = slot.lastValue.get();
    if (value == null) {
      value = load(key, block, task);
      slot.lastValue = new WeakReference<>(value);
    }
    long bytes = SizeEstimator.estimate(value);
    reserveAnyway(bytes, block);
    BlockContent content = new BlockContent.AsObjects(Collections.singletonList(value), bytes);
    task.listeners().closeAtEnd(store.put(block, StorageLevel.MEMORY, content));
    return value;
  }

  private @Nullable Object load(Key key, BlockId block, RunningTask task) throws Exception {
    if (key.chunkCount() > 1) {
      fetchMissingChunks(key, task);
    }
    InputStream encoded =
        new JoinedStream() {
          private int next;

          @Override
          protected @Nullable InputStream nextPart() throws IOException {
            return next == key.chunkCount() ? null : BroadcastChunks.dataOf(chunk(key, next++));
          }
        };
    long room = HEAP_PER_ENCODED_BYTE * key.bytes();
    reserveAnyway(room, block);
    try {
      return BroadcastValues.read(
          new StoredRecords<>(encoded, store.codecs, task::checkNotAborted));
    } finally {
      store.memory.releaseStorage(room);
    }
  }

  /** A task cannot do without the value, so if it does not fit, operators get less. */
  private void reserveAnyway(long bytes, BlockId block) {
    if (!store.tryReserve(bytes, block)) {
      store.memory.forceStorage(bytes);
    }
  }

  private void fetchMissingChunks(Key key, RunningTask task) throws IOException {
    List<Integer> order = new ArrayList<>(IntStream.range(0, key.chunkCount()).boxed().toList());
    Collections.shuffle(order);
    for (int index : order) {
      task.checkNotAborted();
      BlockId id = BroadcastChunks.name(key.id(), index);
      try (Pin held = store.readPublic(id)) {
        if (held == null) {
          keep(id, fetch(id, link.holdersOf(id)));
        }
      }
    }
  }

  private void keep(BlockId id, byte[] chunk) throws IOException {
    try (BlockBuilder builder = new BlockBuilder(id, StorageLevel.DISK, store)) {
      store.put(id, StorageLevel.DISK, builder.finishWith(new ByteArrayInputStream(chunk))).close();
    }
    link.report(new ExecutorReport.BlockAdded(id));
  }

  /**
   * A broadcast of one chunk is not kept, since asking who has it would cost as much as it saves.
   */
  private byte[] chunk(Key key, int index) throws IOException {
    BlockId id = BroadcastChunks.name(key.id(), index);
    Pin pin = store.readPublic(id);
    if (pin != null) {
      try {
        return BroadcastChunks.read(pin.open(store.codecs));
      } catch (IOException e) {
        LOG.warn("Cannot read {}, so it is fetched again: {}", id, e.toString());
        store.drop(id);
      }
    }
    return fetch(id, List.of());
  }

  private byte[] fetch(BlockId id, List<ExecutorId> peers) throws IOException {
    for (ExecutorId peer : peers.subList(0, Math.min(peers.size(), MAX_PEERS_PER_CHUNK))) {
      try {
        Optional<InputStream> chunk = link.fetchBlock(id, peer);
        if (chunk.isPresent()) {
          return BroadcastChunks.read(chunk.get());
        }
      } catch (IOException e) {
        LOG.warn("Cannot fetch {} from {}: {}", id, peer, e.toString());
      }
    }
    return BroadcastChunks.read(
        link.fetchBlock(id, ExecutorId.DRIVER)
            .orElseThrow(() -> new IOException("the driver no longer has it; was it destroyed?")));
  }
}
