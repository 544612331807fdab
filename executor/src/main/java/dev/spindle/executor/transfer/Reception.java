package dev.spindle.executor.transfer;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.BlockServer;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.common.SpindleException;
import dev.spindle.executor.transport.Names;
import dev.spindle.executor.transport.Statuses;
import dev.spindle.proto.StoreRequest;
import dev.spindle.proto.Stored;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.util.Objects;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of one {@link Upload}. gRPC runs its handlers one at a time, and asks for the
 * next chunk only when the last has been stored.
 */
final class Reception implements StreamObserver<StoreRequest> {
  private static final Logger LOG = LogManager.getLogger(Reception.class);

  private interface Step {
    void run() throws IOException;
  }

  private final BlockServer blocks;
  private final ServerCallStreamObserver<Stored> response;
  private @Nullable BlockSink sink;
  private boolean finished;

  Reception(BlockServer blocks, ServerCallStreamObserver<Stored> response) {
    this.blocks = blocks;
    this.response = response;
    // With this handler set, answering a cancelled call does nothing rather than throw.
    response.setOnCancelHandler(this::finish);
  }

  @Override
  public void onNext(StoreRequest request) {
    attempt(
        () -> {
          if (sink == null) {
            sink = blocks.receiveBlock(Names.fromWire(request.getBlock()), request.getTag());
          } else {
            sink.write(request.getData().toByteArray());
          }
        });
  }

  @Override
  public void onCompleted() {
    attempt(
        () -> {
          requireNonNull(sink).commit();
          finish();
          response.onNext(Stored.getDefaultInstance());
          response.onCompleted();
        });
  }

  @Override
  public void onError(Throwable failure) {
    finish();
  }

  private void attempt(Step step) {
    if (finished) {
      return;
    }
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      finish();
      Status status = e instanceof SpindleException ? Status.FAILED_PRECONDITION : Status.DATA_LOSS;
      response.onError(
          Statuses.failure(status, Objects.requireNonNullElse(e.getMessage(), e.toString())));
    }
  }

  private void finish() {
    if (finished) {
      return;
    }
    finished = true;
    try {
      if (sink != null) {
        sink.close();
      }
    } catch (IOException e) {
      LOG.warn("Could not discard a block that did not arrive whole: {}", e.toString());
    }
  }
}
