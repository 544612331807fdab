package dev.spindle.executor.transport;

import com.google.protobuf.MessageLite;
import io.grpc.stub.CallStreamObserver;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of a stream. Thread-safe, and no call waits for the network.
 *
 * <p>A message leaves on the caller's thread if the stream is ready. Otherwise it waits here, on
 * the heap, and leaves in a batch with its neighbours when the stream's on-ready handler calls
 * {@link #flush}.
 */
public final class Outbox<M extends MessageLite, B> {
  private static final int BATCH_BYTES = 64 << 10;

  private final CallStreamObserver<B> stream;
  private final Function<List<M>, B> batcher;
  private final Queue<M> waiting = new ArrayDeque<>();
  private boolean closed;

  public Outbox(CallStreamObserver<B> stream, Function<List<M>, B> batcher) {
    this.stream = stream;
    this.batcher = batcher;
  }

  public void send(M message) {
    send(List.of(message));
  }

  /** Queues messages with no other between them. After {@link #close}, they are dropped. */
  public synchronized void send(List<M> messages) {
    if (!closed) {
      waiting.addAll(messages);
      flush();
    }
  }

  public synchronized void flush() {
    try {
      while (!waiting.isEmpty() && stream.isReady()) {
        stream.onNext(batcher.apply(nextBatch()));
      }
    } catch (OutOfMemoryError e) {
      OutOfMemory.exitIfBehind(e);
      throw e;
    }
  }

  /** Drops what is waiting and ends the stream: in good order if {@code failure} is null. */
  public synchronized void close(@Nullable Throwable failure) {
    if (closed) {
      return;
    }
    closed = true;
    waiting.clear();
    if (failure == null) {
      stream.onCompleted();
    } else {
      stream.onError(failure);
    }
  }

  private List<M> nextBatch() {
    List<M> batch = new ArrayList<>();
    long bytes = 0;
    while (bytes < BATCH_BYTES && !waiting.isEmpty()) {
      M message = waiting.remove();
      bytes += message.getSerializedSize();
      batch.add(message);
    }
    return batch;
  }
}
