package dev.spindle.executor.transport;

import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.EventLoop;
import io.grpc.netty.shaded.io.netty.channel.SingleThreadIoEventLoop;
import io.grpc.netty.shaded.io.netty.channel.WriteBufferWaterMark;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * The servers and channels of one process, and the threads that they run on. Thread-safe.
 *
 * <p>gRPC's shared threads would do, but they outlive their last user, and a JVM puts off its exit
 * by 300 ms while any thread waits in native code.
 */
public final class Network implements AutoCloseable {

  private static final long CLOSE_MILLIS = 1_000;

  /** Bulk data costs less per byte in reads and writes larger than Netty's 64 KiB. */
  private static final int IO_BYTES = 256 << 10;

  /** Held here because java.util.logging forgets the level of a logger that nobody refers to. */
  private static final Logger SERVER_LOG =
      Logger.getLogger("io.grpc.netty.shaded.io.grpc.netty.NettyServerHandler");

  static {
    // It warns with a stack trace whenever a reader closes a stream early, as take() does.
    SERVER_LOG.setLevel(Level.SEVERE);
  }

  private final ApplicationKey key;

  // Single loops, because a group of them ends by starting a thread that holds the JVM for a
  // second.
  private final EventLoop serving = newLoop("spindle-server");
  private final EventLoop calling = newLoop("spindle-client");

  // Guarded by this.
  private final List<Server> servers = new ArrayList<>();
  private final List<ManagedChannel> channels = new ArrayList<>();
  private boolean closed;

  public Network(ApplicationKey key) {
    this.key = key;
  }

  /** Starts a server, after {@code services} has added to it. */
  public synchronized Server listen(
      InetSocketAddress bindPoint, Consumer<NettyServerBuilder> services) throws IOException {
    NettyServerBuilder builder =
        key.serverBuilder(bindPoint)
            .channelType(NioServerSocketChannel.class)
            .bossEventLoopGroup(serving)
            .workerEventLoopGroup(serving)
            .withChildOption(
                ChannelOption.WRITE_BUFFER_WATER_MARK,
                new WriteBufferWaterMark(IO_BYTES / 2, IO_BYTES));
    services.accept(builder);
    Server server = builder.build().start();
    servers.add(server);
    return server;
  }

  /**
   * Looks up the host, and returns a channel whose callbacks run on the network's threads.
   *
   * @param windowBytes how much each call may receive before it is read
   */
  public ManagedChannel connect(Address server, int windowBytes) {
    NettyChannelBuilder builder =
        key.channelBuilder(server)
            .channelType(NioSocketChannel.class)
            .eventLoopGroup(calling)
            .directExecutor()
            .flowControlWindow(windowBytes)
            .withOption(
                ChannelOption.RECVBUF_ALLOCATOR,
                new AdaptiveRecvByteBufAllocator(64, 2048, IO_BYTES));
    synchronized (this) {
      ManagedChannel channel = builder.build();
      channels.removeIf(ManagedChannel::isTerminated);
      channels.add(channel);
      return closed ? channel.shutdownNow() : channel;
    }
  }

  /** Breaks all connections and ends the threads. */
  @Override
  public void close() {
    List<Server> lastServers;
    List<ManagedChannel> lastChannels;
    synchronized (this) {
      closed = true;
      lastServers = List.copyOf(servers);
      lastChannels = List.copyOf(channels);
    }
    lastServers.forEach(Server::shutdownNow);
    lastChannels.forEach(ManagedChannel::shutdownNow);
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(CLOSE_MILLIS);
    try {
      for (Server server : lastServers) {
        server.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      }
      for (ManagedChannel channel : lastChannels) {
        channel.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    for (EventLoop loop : List.of(serving, calling)) {
      loop.shutdownGracefully(0, CLOSE_MILLIS, TimeUnit.MILLISECONDS)
          .awaitUninterruptibly(CLOSE_MILLIS);
    }
  }

  private static EventLoop newLoop(String name) {
    return new SingleThreadIoEventLoop(
        null, new DefaultThreadFactory(name, true), NioIoHandler.newFactory()) {
      @Override
      protected void run() {
        try {
          super.run();
        } catch (OutOfMemoryError e) {
          // Netty would log it and let the loop die, leaving a process that is half deaf.
          OutOfMemory.exitIfBehind(e);
          throw e;
        }
      }
    };
  }
}
