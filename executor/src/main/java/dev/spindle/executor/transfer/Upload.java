package dev.spindle.executor.transfer;

import com.google.protobuf.UnsafeByteOperations;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.common.SpindleException;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.executor.transport.OutOfMemory;
import dev.spindle.executor.transport.Statuses;
import dev.spindle.proto.BlocksGrpc;
import dev.spindle.proto.StoreRequest;
import dev.spindle.proto.Stored;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code Blocks.Store}, written by one thread, which waits while the receiver is
 * behind.
 */
final class Upload extends BlockSink {
  private final ClientCall<StoreRequest, Stored> call;
  private final String target;
  private final Duration timeout;

  /** Guarded by this. */
  private @Nullable Status ending;

  private Upload(ClientCall<StoreRequest, Stored> call, String target, Duration timeout) {
    this.call = call;
    this.target = target;
    this.timeout = timeout;
  }

  /** Returns without waiting. {@code target} names the server in messages. */
  static Upload start(Channel channel, String target, StoreRequest opening, Duration timeout) {
    // The next chunk is made while the last is still being sent.
    CallOptions options = CallOptions.DEFAULT.withOnReadyThreshold(2 * ReadAhead.MAX_CHUNK_BYTES);
    ClientCall<StoreRequest, Stored> call = channel.newCall(BlocksGrpc.getStoreMethod(), options);
    Upload upload = new Upload(call, target, timeout);
    call.start(upload.new Progress(), new Metadata());
    call.request(1);
    call.sendMessage(opening);
    return upload;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int sent = 0; sent < length; ) {
      if (awaitEndingOr(call::isReady)) {
        throw new IOException(target + " ended the transfer early");
      }
      int step = Math.min(length - sent, ReadAhead.MAX_CHUNK_BYTES);
      // A call that is ready has its stream, and so copies the bytes before sendMessage returns.
      call.sendMessage(
          StoreRequest.newBuilder()
              .setData(UnsafeByteOperations.unsafeWrap(bytes, offset + sent, step))
              .build());
      sent += step;
    }
  }

  @Override
  public void commit() throws IOException {
    call.halfClose();
    awaitEndingOr(() -> false);
  }

  /** Cancelling a call that has ended does nothing. */
  @Override
  public void close() {
    call.cancel("The writer gave the block up.", null);
  }

  /** Returns whether the call has ended well, and throws if it has ended badly. */
  private synchronized boolean awaitEndingOr(BooleanSupplier condition) throws IOException {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (ending == null && !condition.getAsBoolean()) {
      long remaining = deadline - System.nanoTime();
      if (remaining <= 0) {
        throw new IOException(
            "%s took nothing for %d ms (%s)"
                .formatted(target, timeout.toMillis(), NetworkSettings.TIMEOUT.key()));
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, remaining);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Interrupted while sending to " + target);
      }
    }
    if (ending == null || ending.isOk()) {
      return ending != null;
    }
    if (ending.getCode() == Status.Code.FAILED_PRECONDITION) {
      throw new SpindleException(Statuses.describe(ending));
    }
    throw new IOException(target + ": " + Statuses.describe(ending));
  }

  private final class Progress extends ClientCall.Listener<Stored> {
    @Override
    public void onReady() {
      synchronized (Upload.this) {
        Upload.this.notifyAll();
      }
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
      OutOfMemory.exitIfBehind(status.getCause());
      synchronized (Upload.this) {
        ending = status;
        Upload.this.notifyAll();
      }
    }
  }
}
