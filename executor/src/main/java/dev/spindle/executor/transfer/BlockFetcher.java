package dev.spindle.executor.transfer;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.common.Threads;
import dev.spindle.executor.transport.Address;
import dev.spindle.executor.transport.Names;
import dev.spindle.executor.transport.Network;
import dev.spindle.proto.FetchRequest;
import dev.spindle.proto.ShuffleShare;
import dev.spindle.proto.StoreRequest;
import io.grpc.Channel;
import io.grpc.Status;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/** An executor's list of its live peers, and its way to exchange data with them. Thread-safe. */
public final class BlockFetcher implements AutoCloseable {

  /** In a large cluster, connecting everyone to everyone is left until it is needed. */
  private static final int MAX_WARM_PEERS = 16;

  private final ExecutorInfo self;
  private final Network network;
  private final Channel driver;
  private final ReadAhead readAhead;
  private final Duration timeout;
  private final Map<ExecutorId, RemoteExecutor> peers = new ConcurrentHashMap<>();
  private final Map<NodeId, List<RemoteExecutor>> peersByNode = new ConcurrentHashMap<>();

  /** Keeps host look-ups off the transport's threads. */
  private final ExecutorService connector =
      Executors.newSingleThreadExecutor(Threads.daemons("peers"));

  public BlockFetcher(
      ExecutorInfo self, Network network, Channel driver, ReadAhead readAhead, Duration timeout) {
    this.self = self;
    this.network = network;
    this.driver = driver;
    this.readAhead = readAhead;
    this.timeout = timeout;
  }

  /** Does not wait. */
  public synchronized void addPeer(ExecutorId id, NodeId node, int blockPort) {
    if (connector.isShutdown()) {
      return;
    }
    RemoteExecutor peer =
        new RemoteExecutor(
            id,
            node,
            () -> network.connect(new Address(node.host(), blockPort), readAhead.windowBytes()));
    peers.put(id, peer);
    peersByNode.computeIfAbsent(node, unused -> new CopyOnWriteArrayList<>()).add(peer);
    if (peers.size() <= MAX_WARM_PEERS && !node.equals(self.node())) {
      connector.execute(peer::warm);
    }
  }

  /** Does not wait. Fetches from that peer move to another, or fail. */
  public synchronized void removePeer(ExecutorId id) {
    RemoteExecutor peer = peers.remove(id);
    if (peer != null) {
      requireNonNull(peersByNode.get(peer.node())).remove(peer);
      connector.execute(peer::close);
    }
  }

  /** Returns without waiting for data, but fails at once if the node has no live executor. */
  public InputStream fetchShuffle(NodeId node, ShuffleRange range) throws IOException {
    ShuffleShare.Builder share =
        ShuffleShare.newBuilder()
            .setShuffleId(range.shuffleId())
            .addAllMapTaskIds(range.mapTaskIds())
            .setReducer(range.reducer());
    return new ShuffleStream(
        node, () -> serversOn(node), newRequest().setShuffle(share).build(), timeout);
  }

  /** This executor, then the others of its node, then the rest. */
  public List<ExecutorId> nearestFirst(List<ExecutorId> holders) {
    List<ExecutorId> sorted = rotated(holders);
    Set<ExecutorId> near = holders.stream().filter(this::isOnThisNode).collect(Collectors.toSet());
    sorted.sort(
        Comparator.comparingInt(
            holder -> holder.equals(self.id()) ? 0 : near.contains(holder) ? 1 : 2));
    return sorted;
  }

  /** Waits for the first bytes. Empty if the holder is gone or no longer has the block. */
  public Optional<InputStream> fetchBlock(BlockId block, ExecutorId holder) throws IOException {
    FetchRequest request = newRequest().setBlock(Names.toWire(block)).build();
    try {
      if (holder.equals(ExecutorId.DRIVER)) {
        return Optional.of(awaitStart(Download.start(driver, "the driver", request, timeout)));
      }
      RemoteExecutor peer = peers.get(holder);
      return peer == null
          ? Optional.empty()
          : Optional.of(awaitStart(peer.download(request, timeout)));
    } catch (Download.Failure failure) {
      if (failure.code() == Status.Code.NOT_FOUND) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** Returns without waiting. */
  public BlockSink sendBlock(BlockId block, long tag, ExecutorId target) throws IOException {
    StoreRequest opening =
        StoreRequest.newBuilder().setBlock(Names.toWire(block)).setTag(tag).build();
    if (target.equals(ExecutorId.DRIVER)) {
      return Upload.start(driver, "the driver", opening, timeout);
    }
    RemoteExecutor peer = peers.get(target);
    if (peer == null) {
      throw new IOException(target + " is gone");
    }
    return peer.upload(opening, timeout);
  }

  public Map<ExecutorId, NodeId> peerNodes() {
    Map<ExecutorId, NodeId> nodes = new HashMap<>();
    peers.forEach((id, peer) -> nodes.put(id, peer.node()));
    return nodes;
  }

  @Override
  public synchronized void close() {
    List.copyOf(peers.keySet()).forEach(this::removePeer);
    connector.shutdown();
  }

  private static InputStream awaitStart(Download download) throws IOException {
    try {
      download.awaitData();
      return download;
    } catch (IOException e) {
      download.close();
      throw e;
    }
  }

  private boolean isOnThisNode(ExecutorId executor) {
    RemoteExecutor peer = peers.get(executor);
    return peer != null && peer.node().equals(self.node());
  }

  private List<RemoteExecutor> serversOn(NodeId node) {
    return rotated(peersByNode.getOrDefault(node, List.of()));
  }

  /**
   * Each executor starts elsewhere in the list, which spreads the load but opens few connections.
   */
  private <T> List<T> rotated(List<T> servers) {
    List<T> copy = new ArrayList<>(servers);
    Collections.rotate(copy, self.id().number());
    return copy;
  }

  private FetchRequest.Builder newRequest() {
    return FetchRequest.newBuilder().setMaxChunkBytes(readAhead.chunkBytes());
  }
}
