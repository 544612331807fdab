package dev.spindle.executor.transfer;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.CodedInputStream;
import dev.spindle.core.common.BulkInputStream;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.executor.transport.OutOfMemory;
import dev.spindle.executor.transport.Statuses;
import dev.spindle.proto.BlocksGrpc;
import dev.spindle.proto.FetchRequest;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Detachable;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code Blocks.Fetch}, read by one thread. Chunks stay in the network's buffers until
 * they are read, so each byte is copied once, and the download must be closed.
 */
final class Download extends BulkInputStream {
  private static final MethodDescriptor<FetchRequest, InputStream> FETCH =
      BlocksGrpc.getFetchMethod().toBuilder(
              BlocksGrpc.getFetchMethod().getRequestMarshaller(), new ChunkData())
          .build();

  /** The call failed or stalled. */
  static final class Failure extends IOException {
    private final Status.Code code;

    Failure(Status.Code code, String message) {
      super(message);
      this.code = code;
    }

    Status.Code code() {
      return code;
    }
  }

  private final ClientCall<FetchRequest, InputStream> call;
  private final String source;
  private final Duration timeout;

  // Guarded by this.
  private final Queue<InputStream> arrived = new ArrayDeque<>();
  private @Nullable Status ending;
  private boolean closed;

  /** Holds at least one unread byte, or is null. */
  private @Nullable InputStream chunk;

  private Download(ClientCall<FetchRequest, InputStream> call, String source, Duration timeout) {
    this.call = call;
    this.source = source;
    this.timeout = timeout;
  }

  /** Returns without waiting. {@code source} names the server in messages. */
  static Download start(Channel channel, String source, FetchRequest request, Duration timeout) {
    ClientCall<FetchRequest, InputStream> call = channel.newCall(FETCH, CallOptions.DEFAULT);
    Download download = new Download(call, source, timeout);
    call.start(download.new Arrivals(), new Metadata());
    call.request(ReadAhead.QUEUED_CHUNKS);
    call.sendMessage(request);
    call.halfClose();
    return download;
  }

  /** Waits until a byte can be read, and returns false if the data has ended instead. */
  boolean awaitData() throws IOException {
    if (chunk == null) {
      chunk = takeChunk();
      if (chunk != null) {
        call.request(1);
      }
    }
    return chunk != null;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, target.length);
    if (length == 0) {
      return 0;
    }
    if (!awaitData()) {
      return -1;
    }
    InputStream current = requireNonNull(chunk);
    int count = current.read(target, offset, length);
    if (current.available() == 0) {
      release(current);
      chunk = null;
    }
    return count;
  }

  @Override
  public void close() {
    if (chunk != null) {
      release(chunk);
      chunk = null;
    }
    boolean running;
    synchronized (this) {
      running = !closed && ending == null;
      closed = true;
      arrived.forEach(Download::release);
      arrived.clear();
    }
    if (running) {
      call.cancel("The reader closed the stream.", null);
    }
  }

  private synchronized @Nullable InputStream takeChunk() throws IOException {
    if (closed) {
      throw new IOException("The stream from " + source + " is closed.");
    }
    long deadline = System.nanoTime() + timeout.toNanos();
    while (arrived.isEmpty() && ending == null) {
      long remaining = deadline - System.nanoTime();
      if (remaining <= 0) {
        throw new Failure(
            Status.Code.DEADLINE_EXCEEDED,
            "%s sent nothing for %d ms (%s)"
                .formatted(source, timeout.toMillis(), NetworkSettings.TIMEOUT.key()));
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, remaining);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Interrupted while fetching from " + source);
      }
    }
    if (arrived.isEmpty() && ending != null && !ending.isOk()) {
      throw new Failure(ending.getCode(), source + ": " + Statuses.describe(ending));
    }
    return arrived.poll();
  }

  private static void release(InputStream buffers) {
    try {
      buffers.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class Arrivals extends ClientCall.Listener<InputStream> {
    @Override
    public void onMessage(InputStream data) {
      synchronized (Download.this) {
        if (closed) {
          release(data);
        } else {
          arrived.add(data);
          Download.this.notifyAll();
        }
      }
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
      OutOfMemory.exitIfBehind(status.getCause());
      synchronized (Download.this) {
        ending = status;
        Download.this.notifyAll();
      }
    }
  }

  /** Takes over the buffers of a {@code Chunk}, which is a tag, a varint length and the data. */
  private static final class ChunkData implements MethodDescriptor.Marshaller<InputStream> {
    @Override
    public InputStream parse(InputStream message) {
      try {
        message.skipNBytes(1);
        CodedInputStream.readRawVarint32(message.read(), message);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return ((Detachable) message).detach();
    }

    @Override
    public InputStream stream(InputStream data) {
      throw new UnsupportedOperationException("Only servers send chunks.");
    }
  }
}
