package dev.spindle.executor.transfer;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.proto.FetchRequest;
import dev.spindle.proto.StoreRequest;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Another executor, and the one connection to it. Thread-safe. Calls may look up its host. */
final class RemoteExecutor {
  private final String name;
  private final NodeId node;
  private final Supplier<ManagedChannel> connector;
  private @Nullable ManagedChannel channel;
  private boolean closed;

  RemoteExecutor(ExecutorId id, NodeId node, Supplier<ManagedChannel> connector) {
    this.name = id + " on " + node.host();
    this.node = node;
    this.connector = connector;
  }

  NodeId node() {
    return node;
  }

  /** Connects in the background, so that the first fetch need not wait for a handshake. */
  synchronized void warm() {
    if (!closed) {
      channel().getState(true);
    }
  }

  synchronized Download download(FetchRequest request, Duration timeout) throws Download.Failure {
    if (closed) {
      throw new Download.Failure(Status.Code.UNAVAILABLE, name + " is gone");
    }
    return Download.start(channel(), name, request, timeout);
  }

  synchronized Upload upload(StoreRequest opening, Duration timeout) throws IOException {
    if (closed) {
      throw new IOException(name + " is gone");
    }
    return Upload.start(channel(), name, opening, timeout);
  }

  /** Fails the transfers that are under way. */
  synchronized void close() {
    closed = true;
    if (channel != null) {
      channel.shutdownNow();
    }
  }

  private ManagedChannel channel() {
    // Such a channel would refuse calls until its back-off ended, and never look the host up again.
    if (channel != null && channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
      channel.shutdown();
      channel = null;
    }
    if (channel == null) {
      channel = connector.get();
    }
    return channel;
  }
}
