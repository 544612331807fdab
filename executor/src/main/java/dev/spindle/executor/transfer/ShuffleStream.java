package dev.spindle.executor.transfer;

import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.common.BulkInputStream;
import dev.spindle.proto.FetchRequest;
import io.grpc.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Shuffle data from one node. All executors of a node serve the same files, so when one fails,
 * another goes on from the byte that was reached.
 */
final class ShuffleStream extends BulkInputStream {
  private final NodeId node;
  private final Supplier<List<RemoteExecutor>> liveServers;
  private final FetchRequest request;
  private final Duration timeout;
  private final Set<RemoteExecutor> disconnectedOnce = new HashSet<>();
  private final Set<RemoteExecutor> givenUp = new HashSet<>();
  private Attempt attempt;
  private long position;

  private record Attempt(RemoteExecutor server, Download download) {}

  ShuffleStream(
      NodeId node,
      Supplier<List<RemoteExecutor>> liveServers,
      FetchRequest request,
      Duration timeout)
      throws IOException {
    this.node = node;
    this.liveServers = liveServers;
    this.request = request;
    this.timeout = timeout;
    this.attempt = nextAttempt("it has no live executor");
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    while (true) {
      try {
        int count = attempt.download().read(target, offset, length);
        position += Math.max(0, count);
        return count;
      } catch (Download.Failure failure) {
        attempt.download().close();
        attempt = nextAttempt(blame(attempt.server(), failure));
      }
    }
  }

  @Override
  public void close() {
    attempt.download().close();
  }

  private Attempt nextAttempt(String lastProblem) throws IOException {
    String problem = lastProblem;
    for (RemoteExecutor server : liveServers.get()) {
      if (!givenUp.contains(server)) {
        try {
          return new Attempt(
              server, server.download(request.toBuilder().setOffset(position).build(), timeout));
        } catch (Download.Failure failure) {
          problem = blame(server, failure);
        }
      }
    }
    throw new IOException("Cannot fetch shuffle data from node %s: %s".formatted(node, problem));
  }

  /** A broken connection gets a second try, since the executor behind it may be well. */
  private String blame(RemoteExecutor server, Download.Failure failure) {
    if (failure.code() != Status.Code.UNAVAILABLE || !disconnectedOnce.add(server)) {
      givenUp.add(server);
    }
    return String.valueOf(failure.getMessage());
  }
}
