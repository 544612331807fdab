package dev.spindle.executor.transfer;

import com.google.protobuf.UnsafeByteOperations;
import dev.spindle.core.cluster.BlockServer;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.common.Threads;
import dev.spindle.executor.transport.Names;
import dev.spindle.executor.transport.Statuses;
import dev.spindle.proto.BlocksGrpc;
import dev.spindle.proto.Chunk;
import dev.spindle.proto.FetchRequest;
import dev.spindle.proto.ShuffleShare;
import dev.spindle.proto.StoreRequest;
import dev.spindle.proto.Stored;
import io.grpc.Metadata;
import io.grpc.ServerBuilder;
import io.grpc.ServerCall;
import io.grpc.ServerCallExecutorSupplier;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** Serves a process's {@link BlockServer}. A transfer whose receiver is behind holds no thread. */
public final class BlockService extends BlocksGrpc.BlocksImplBase {
  private static final Logger LOG = LogManager.getLogger(BlockService.class);
  private static final int READER_THREADS = 8;
  private static final long IDLE_THREAD_SECONDS = 10;
  private static final ThreadLocal<byte[]> BUFFER =
      ThreadLocal.withInitial(() -> new byte[ReadAhead.MAX_CHUNK_BYTES]);

  private final BlockServer blocks;

  private BlockService(BlockServer blocks) {
    this.blocks = blocks;
  }

  /**
   * Adds the service to a server. Its calls wait for the disk on threads of their own, which end
   * when idle. All other calls run on the transport's threads.
   */
  public static void addTo(ServerBuilder<?> server, BlockServer blocks) {
    ThreadPoolExecutor readers =
        new ThreadPoolExecutor(
            READER_THREADS,
            READER_THREADS,
            IDLE_THREAD_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Threads.daemons("block-server"));
    readers.allowCoreThreadTimeOut(true);
    server.addService(new BlockService(blocks));
    server.directExecutor();
    server.callExecutor(
        new ServerCallExecutorSupplier() {
          @Override
          public <Q, R> @Nullable Executor getExecutor(ServerCall<Q, R> call, Metadata headers) {
            return BlocksGrpc.SERVICE_NAME.equals(call.getMethodDescriptor().getServiceName())
                ? readers
                : null;
          }
        });
  }

  @Override
  public void fetch(FetchRequest request, StreamObserver<Chunk> responses) {
    ServerCallStreamObserver<Chunk> receiver = (ServerCallStreamObserver<Chunk>) responses;
    Optional<InputStream> source;
    try {
      source = open(request);
    } catch (IOException | RuntimeException e) {
      receiver.onError(Statuses.failure(Status.DATA_LOSS, e.toString()));
      return;
    }
    if (source.isEmpty()) {
      receiver.onError(Status.NOT_FOUND.asRuntimeException());
      return;
    }
    Transfer transfer = new Transfer(source.get(), request, receiver);
    // The next chunk is read while the last is still being sent.
    receiver.setOnReadyThreshold(2 * transfer.chunkBytes);
    receiver.setOnCancelHandler(transfer::finish);
    receiver.setOnReadyHandler(transfer::sendWhileReady);
    transfer.sendWhileReady();
  }

  @Override
  public StreamObserver<StoreRequest> store(StreamObserver<Stored> response) {
    return new Reception(blocks, (ServerCallStreamObserver<Stored>) response);
  }

  private Optional<InputStream> open(FetchRequest request) throws IOException {
    if (request.hasBlock()) {
      return blocks.openBlock(Names.fromWire(request.getBlock()));
    }
    ShuffleShare share = request.getShuffle();
    return Optional.of(
        blocks.openShuffle(
            new ShuffleRange(share.getShuffleId(), share.getMapTaskIdsList(), share.getReducer())));
  }

  /** One call. gRPC runs its handlers one at a time. */
  private static final class Transfer {
    private final InputStream source;
    private final ServerCallStreamObserver<Chunk> receiver;
    private final int chunkBytes;
    private long bytesToSkip;
    private boolean finished;

    Transfer(InputStream source, FetchRequest request, ServerCallStreamObserver<Chunk> receiver) {
      this.source = source;
      this.receiver = receiver;
      this.chunkBytes =
          Math.max(1, Math.min(request.getMaxChunkBytes(), ReadAhead.MAX_CHUNK_BYTES));
      this.bytesToSkip = request.getOffset();
    }

    void sendWhileReady() {
      try {
        while (!finished && receiver.isReady()) {
          sendChunk();
        }
      } catch (IOException | RuntimeException e) {
        finish();
        receiver.onError(Statuses.failure(Status.DATA_LOSS, e.toString()));
      }
    }

    private void sendChunk() throws IOException {
      source.skipNBytes(bytesToSkip);
      bytesToSkip = 0;
      byte[] buffer = BUFFER.get();
      int length = source.readNBytes(buffer, 0, chunkBytes);
      if (length > 0) {
        // gRPC copies the bytes into its own buffers before onNext returns.
        receiver.onNext(
            Chunk.newBuilder().setData(UnsafeByteOperations.unsafeWrap(buffer, 0, length)).build());
      }
      if (length < chunkBytes) {
        finish();
        receiver.onCompleted();
      }
    }

    void finish() {
      if (finished) {
        return;
      }
      finished = true;
      try {
        source.close();
      } catch (IOException e) {
        LOG.warn("Could not close a block after serving it: {}", e.toString());
      }
    }
  }
}
