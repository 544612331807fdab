package dev.spindle.executor.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.common.Threads;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.driver.DriverServer;
import dev.spindle.executor.launch.ExecutorLaunch;
import dev.spindle.executor.transport.Address;
import dev.spindle.executor.transport.ApplicationKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The real transport of a driver and its executors in one JVM, around fakes of everything else. */
final class LoopbackCluster implements AutoCloseable, DriverServer.Owner {
  static final String HOST = "127.0.0.1";
  static final String CONTEXT = "context";
  static final ApplicationKey KEY = ApplicationKey.generate();

  /** An executor that does only what the test has it do. */
  static final class FakeExecutor {
    final ExecutorId id;
    final ExecutorProcess process;
    final Mailbox<ExecutorCommand> commands = new Mailbox<>();
    final Mailbox<byte[]> tokens = new Mailbox<>();
    final FakeBlocks blocks = new FakeBlocks();
    final CompletableFuture<Settings> settings = new CompletableFuture<>();
    final CompletableFuture<ClusterLink> link = new CompletableFuture<>();
    final CompletableFuture<Ending> ending;

    FakeExecutor(ExecutorLaunch launch, ApplicationKey key) throws IOException {
      id = launch.info().id();
      process = new ExecutorProcess(launch, key, tokens::put);
      ending = inBackground(() -> process.serve(this::createWorker));
    }

    private Worker createWorker(Settings given, ClusterLink cluster) {
      settings.complete(given);
      link.complete(cluster);
      return new Worker(commands::put, blocks, () -> {});
    }

    ClusterLink link() {
      return link.join();
    }
  }

  final FakeScheduler scheduler = new FakeScheduler();
  final FakeBlocks driverBlocks = new FakeBlocks();
  final Map<BlockId, List<ExecutorId>> holders = new ConcurrentHashMap<>();
  final Mailbox<ExecutorId> registrations = new Mailbox<>();
  final Mailbox<ExecutorId> disconnections = new Mailbox<>();
  final DriverServer server;
  private final List<FakeExecutor> executors = new ArrayList<>();

  LoopbackCluster(Map<String, String> settings) throws IOException {
    DriverServices services =
        new DriverServices(
            CONTEXT,
            new Settings(settings),
            scheduler,
            block -> holders.getOrDefault(block, List.of()),
            driverBlocks,
            getClass().getClassLoader());
    server = DriverServer.start(services, KEY, new DriverServer.Options(HOST, 2, List.of()), this);
  }

  static NodeId node(int number) {
    return new NodeId(HOST, number);
  }

  static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  static <T> CompletableFuture<T> inBackground(Callable<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Threads.daemons("test")
        .newThread(
            () -> {
              try {
                result.complete(work.call());
              } catch (Exception e) {
                result.completeExceptionally(e);
              }
            })
        .start();
    return result;
  }

  static ExecutorLaunch launch(Address driver, String contextId, int number, int node) {
    return new ExecutorLaunch(
        driver,
        contextId,
        new ExecutorInfo(new ExecutorId(number), node(node), 1),
        List.of(),
        List.of());
  }

  /** Starts an executor, and waits until it has joined. */
  FakeExecutor join(int number, int node) throws Exception {
    FakeExecutor executor = start(launch(server.address(), CONTEXT, number, node), KEY);
    assertThat(scheduler.added.take()).isEqualTo(new ExecutorInfo(executor.id, node(node), 1));
    catchUp(executor);
    return executor;
  }

  FakeExecutor start(ExecutorLaunch launch, ApplicationKey key) throws IOException {
    FakeExecutor executor = new FakeExecutor(launch, key);
    executors.add(executor);
    return executor;
  }

  /** Waits until the executor has heard all that the driver has said so far. */
  void catchUp(FakeExecutor executor) throws InterruptedException {
    ExecutorCommand marker = new ExecutorCommand.RecallTask(-1);
    server.send(executor.id, List.of(marker));
    assertThat(executor.commands.take()).isEqualTo(marker);
  }

  @Override
  public void executorRegistered(ExecutorId executor) {
    registrations.put(executor);
  }

  @Override
  public void executorDisconnected(ExecutorId executor) {
    disconnections.put(executor);
  }

  @Override
  public void close() {
    executors.forEach(executor -> executor.process.close());
    server.close();
  }
}
