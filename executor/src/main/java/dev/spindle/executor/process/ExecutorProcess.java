package dev.spindle.executor.process;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockServer;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.executor.launch.ExecutorLaunch;
import dev.spindle.executor.transfer.BlockService;
import dev.spindle.executor.transport.Address;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.executor.transport.Network;
import io.grpc.Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Joins a worker to the driver and to its peers, for as long as the driver wants it. */
final class ExecutorProcess implements AutoCloseable {
  private final Network network;
  private final DriverConnection driver;
  private final Server blockServer;
  private final CompletableFuture<Worker> worker = new CompletableFuture<>();

  ExecutorProcess(ExecutorLaunch launch, ApplicationKey key, Consumer<byte[]> onTokens)
      throws IOException {
    InetSocketAddress bindPoint = Address.bindPoint(launch.info().node().host());
    this.network = new Network(key);
    this.driver = new DriverConnection(launch, network, onTokens);
    this.blockServer =
        network.listen(bindPoint, builder -> BlockService.addTo(builder, new WorkersBlocks()));
  }

  int blockPort() {
    return blockServer.getPort();
  }

  /** Registers, and then waits until the driver is done with this executor or is gone. */
  Ending serve(Worker.Factory factory) throws IOException {
    Optional<DriverConnection.Membership> membership = driver.register(blockPort());
    if (membership.isPresent()) {
      Worker created = factory.create(membership.get().settings(), membership.get().link());
      worker.complete(created);
      driver.deliverCommandsTo(created.commands());
    }
    return driver.awaitEnding();
  }

  @Override
  public void close() {
    driver.close();
    network.close();
    if (!worker.cancel(false)) {
      worker.join().stop().run();
    }
  }

  /** Peers learn of this executor at once, and may ask for the node's files before it is ready. */
  private final class WorkersBlocks implements BlockServer {
    @Override
    public InputStream openShuffle(ShuffleRange range) throws IOException {
      return worker.join().blocks().openShuffle(range);
    }

    @Override
    public Optional<InputStream> openBlock(BlockId block) throws IOException {
      return worker.join().blocks().openBlock(block);
    }

    @Override
    public BlockSink receiveBlock(BlockId block, long tag) throws IOException {
      return worker.join().blocks().receiveBlock(block, tag);
    }
  }
}
