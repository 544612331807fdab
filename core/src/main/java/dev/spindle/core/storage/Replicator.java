package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.Replica;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Sends copies of cached partitions to other executors, and takes theirs. Thread-safe. */
final class Replicator {
  private static final Logger LOG = LogManager.getLogger(Replicator.class);

  /** A full cluster must not make each task offer its block to every executor. */
  private static final int MAX_REFUSALS = 2;

  private final NodeId ownNode;
  private final BlockStore store;
  private final ClusterLink link;
  private final AtomicBoolean warned = new AtomicBoolean();

  Replicator(NodeId ownNode, BlockStore store, ClusterLink link) {
    this.ownNode = ownNode;
    this.store = store;
    this.link = link;
  }

  /** Returns the copies that were made. Too few are no failure, since lineage can stand in. */
  List<Replica> replicate(BlockId id, StorageLevel level) {
    if (level.replication() <= 1) {
      return List.of();
    }
    List<Map.Entry<ExecutorId, NodeId>> candidates = new ArrayList<>(link.peers().entrySet());
    Collections.shuffle(candidates);
    List<NodeId> used = new ArrayList<>(List.of(ownNode));
    List<Replica> made = new ArrayList<>();
    String obstacle = "there are too few executors";
    int refusals = 0;
    while (used.size() < level.replication() && !candidates.isEmpty() && refusals < MAX_REFUSALS) {
      Map.Entry<ExecutorId, NodeId> target =
          Collections.min(
              candidates, Comparator.comparingInt(peer -> closeness(peer.getValue(), used)));
      candidates.remove(target);
      try {
        send(id, level, target.getKey());
        made.add(new Replica(id, target.getKey()));
        used.add(target.getValue());
      } catch (IOException | RuntimeException e) {
        obstacle = e.getMessage();
        refusals++;
      }
    }
    if (used.size() < level.replication() && !warned.getAndSet(true)) {
      LOG.warn(
          "Cached block {} has {} of {} copies, and later ones may also have too few: {}",
          id,
          used.size(),
          level.replication(),
          obstacle);
    }
    return made;
  }

  BlockSink receive(BlockId id, StorageLevel level) {
    BlockBuilder builder = new BlockBuilder(id, level, store);
    return new BlockSink() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!builder.tryWrite(bytes, offset, length)) {
          throw new IOException("no memory is free for " + id);
        }
      }

      @Override
      public void commit() throws IOException {
        if (!store.putReplica(id, level, builder.finish())) {
          throw new IOException(id + " was computed there too");
        }
      }

      @Override
      public void close() throws IOException {
        builder.close();
      }
    };
  }

  private void send(BlockId id, StorageLevel level, ExecutorId target) throws IOException {
    Pin pin = store.readPublic(id);
    if (pin == null) {
      throw new IOException("it was evicted at once");
    }
    try (InputStream pages = pin.open(store.codecs);
        BlockSink sink = link.sendBlock(id, level.replicaTag(), target)) {
      OutputStream buffered = new BufferedOutputStream(sink, BlockBuilder.CHUNK_BYTES);
      pages.transferTo(buffered);
      buffered.flush();
      sink.commit();
    }
  }

  /** Another host is best, and another node of the same host the next best. */
  private static int closeness(NodeId node, List<NodeId> used) {
    if (used.contains(node)) {
      return 2;
    }
    return used.stream().anyMatch(other -> other.host().equals(node.host())) ? 1 : 0;
  }
}
