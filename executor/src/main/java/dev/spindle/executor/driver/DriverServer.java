package dev.spindle.executor.driver;

import com.google.protobuf.ByteString;
import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.executor.transfer.BlockService;
import dev.spindle.executor.transport.Address;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.executor.transport.Commands;
import dev.spindle.executor.transport.Network;
import dev.spindle.proto.ClusterGrpc;
import dev.spindle.proto.DriverMessage;
import dev.spindle.proto.ToDriver;
import dev.spindle.proto.ToExecutor;
import io.grpc.BindableService;
import io.grpc.Server;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Takes executors' connections, carries commands and reports, and serves the driver's blocks.
 * Thread-safe. Only {@link #start} and {@link #close} wait.
 */
public final class DriverServer implements AutoCloseable {
  private static final Duration FAREWELL_TIME = Duration.ofMillis(500);
  private static final int MAX_PORT = 65_535;

  /** The cluster manager. Calls come in order on one thread, and must not block. */
  public interface Owner {
    /** Unlike the other calls, this comes on any thread. */
    default Optional<String> rackOf(ExecutorId executor) {
      return Optional.empty();
    }

    void executorRegistered(ExecutorId executor);

    /**
     * The executor's connection broke, it fell silent or it was killed. The owner sees to it that
     * the process ends, and then calls {@link DriverServer#executorExited}.
     */
    void executorDisconnected(ExecutorId executor);
  }

  /**
   * What the cluster manager knows.
   *
   * @param defaultHost how executors reach this process unless spark.driver.host is set
   * @param expectedExecutors sizes the buffers that executors fetch with
   * @param extraServices share the port, and run on the transport's threads, so must not block
   */
  public record Options(
      String defaultHost, int expectedExecutors, List<BindableService> extraServices) {}

  private final Network network;
  private final Server server;
  private final Address address;
  private final InetAddress bindAddress;
  private final ExecutorRegistry executors;

  private DriverServer(
      Network network,
      Server server,
      Address address,
      InetAddress bindAddress,
      ExecutorRegistry executors) {
    this.bindAddress = bindAddress;
    this.network = network;
    this.server = server;
    this.address = address;
    this.executors = executors;
  }

  public static DriverServer start(
      DriverServices driver, ApplicationKey key, Options options, Owner owner) throws IOException {
    String host = driver.settings().find(NetworkSettings.DRIVER_HOST).orElse(options.defaultHost());
    InetSocketAddress bindPoint = bindPoint(host, driver.settings());
    ExecutorRegistry executors = new ExecutorRegistry(driver, options.expectedExecutors(), owner);

    BindableService sessions =
        new ClusterGrpc.ClusterImplBase() {
          @Override
          public StreamObserver<ToDriver> attach(StreamObserver<ToExecutor> stream) {
            return new ExecutorSession(
                (ServerCallStreamObserver<ToExecutor>) stream, driver, executors);
          }
        };
    Network network = new Network(key);
    Server server;
    try {
      server =
          network.listen(
              bindPoint,
              builder -> {
                BlockService.addTo(builder, driver.blocks());
                builder.addService(sessions);
                options.extraServices().forEach(builder::addService);
              });
    } catch (IOException e) {
      network.close();
      throw new SpindleException(
          "The driver cannot listen on %s:%d (%s). Check spark.driver.port, and that spark.driver.bindAddress, or else spark.driver.host, is an address of this machine."
              .formatted(
                  bindPoint.getHostString(),
                  bindPoint.getPort(),
                  Objects.requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
    executors.startHeartbeats();
    return new DriverServer(
        network, server, new Address(host, server.getPort()), bindPoint.getAddress(), executors);
  }

  /** Where executors connect. */
  public Address address() {
    return address;
  }

  /** The interface on which this listens. */
  public InetAddress bindAddress() {
    return bindAddress;
  }

  /** Asks an executor what its threads are doing. Fails if it is gone, or goes meanwhile. */
  public CompletableFuture<String> threadDump(ExecutorId executor) {
    return executors.threadDump(executor);
  }

  /** Gives these delegation tokens to every executor, also to those that join later. */
  public void sendTokens(byte[] tokens) {
    executors.sendTokens(DriverMessage.newBuilder().setTokens(ByteString.copyFrom(tokens)).build());
  }

  /** Queues commands. Those for an executor that is gone are dropped. */
  public void send(ExecutorId executor, List<ExecutorCommand> commands) {
    executors.send(executor, Commands.toWire(commands));
  }

  /** Tells an executor to exit. Its tasks are not blamed. */
  public void killExecutor(ExecutorId executor, String reason) {
    executors.dismiss(executor, "was ended by the driver: " + reason, false);
  }

  /**
   * Says why a process is gone, whether or not it ever registered. Only the first call for an
   * executor counts. If the driver itself ended it, the scheduler is given that reason instead.
   *
   * @param loss {@code filesLost} says that the node or its disks are gone
   */
  public void executorExited(ExecutorId executor, ExecutorLoss loss) {
    executors.exited(executor, loss);
  }

  /** Tells all executors to exit, and stops listening. No loss is reported from here on. */
  @Override
  public void close() {
    executors.close();
    server.shutdown();
    try {
      server.awaitTermination(FAREWELL_TIME.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      network.close();
    }
  }

  private static InetSocketAddress bindPoint(String host, Settings settings) {
    int port = settings.get(NetworkSettings.DRIVER_PORT);
    if (port > MAX_PORT) {
      throw new SpindleException(
          "spark.driver.port is %d; expected at most %d.".formatted(port, MAX_PORT));
    }
    // A name for executors to use, such as a gateway's, need not be known on this machine.
    InetSocketAddress advertised = new InetSocketAddress(host, port);
    if (!advertised.isUnresolved() && advertised.getAddress().isLoopbackAddress()) {
      return advertised;
    }
    String bindHost = settings.find(NetworkSettings.DRIVER_BIND_ADDRESS).orElse(host);
    try {
      return new InetSocketAddress(InetAddress.getByName(bindHost), port);
    } catch (UnknownHostException e) {
      throw new SpindleException(
          "The driver cannot listen on the unknown host %s. Check spark.driver.bindAddress and spark.driver.host."
              .formatted(bindHost),
          e);
    }
  }
}
