package dev.spindle.executor.process;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.ContainerLogs;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.common.ThreadDump;
import dev.spindle.core.common.Threads;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.launch.ExecutorLaunch;
import dev.spindle.executor.launch.ExitCodes;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.executor.transfer.BlockFetcher;
import dev.spindle.executor.transfer.ReadAhead;
import dev.spindle.executor.transport.Commands;
import dev.spindle.executor.transport.Liveness;
import dev.spindle.executor.transport.Names;
import dev.spindle.executor.transport.Network;
import dev.spindle.executor.transport.OutOfMemory;
import dev.spindle.executor.transport.Outbox;
import dev.spindle.executor.transport.PayloadJoiner;
import dev.spindle.executor.transport.Statuses;
import dev.spindle.proto.ClusterGrpc;
import dev.spindle.proto.DriverMessage;
import dev.spindle.proto.ExecutorMessage;
import dev.spindle.proto.Heartbeat;
import dev.spindle.proto.Peer;
import dev.spindle.proto.ToDriver;
import dev.spindle.proto.ToExecutor;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ClientResponseObserver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An executor's stream to the driver. What arrives is handled on the transport's thread. */
final class DriverConnection implements AutoCloseable {
  private static final int WINDOW_BYTES = 2 << 20;
  private static final ExecutorMessage HEARTBEAT =
      ExecutorMessage.newBuilder().setHeartbeat(Heartbeat.getDefaultInstance()).build();

  /** What follows from the driver's welcome. */
  record Membership(Settings settings, RemoteClusterLink link) {}

  private final ExecutorLaunch launch;
  private final Network network;
  private final Consumer<byte[]> onTokens;
  private final ManagedChannel channel;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.daemons("heartbeat"));
  private final Questions questions =
      new Questions(
          question -> send(List.of(ExecutorMessage.newBuilder().setQuestion(question).build())));
  private final CompletableFuture<Optional<Membership>> membership = new CompletableFuture<>();
  private final CompletableFuture<Ending> ending = new CompletableFuture<>();
  private final AtomicInteger silentBeats = new AtomicInteger();
  private final PayloadJoiner payloads = new PayloadJoiner();
  private volatile @Nullable Outbox<ExecutorMessage, ToDriver> outbox;
  private volatile @Nullable BlockFetcher fetcher;

  // Guarded by this. The driver sends commands as soon as it has sent the settings.
  private final List<ExecutorCommand> earlyCommands = new ArrayList<>();
  private Consumer<ExecutorCommand> commandHandler = earlyCommands::add;

  /** Starts the handshake in the background. */
  DriverConnection(ExecutorLaunch launch, Network network, Consumer<byte[]> onTokens) {
    this.onTokens = onTokens;
    this.launch = launch;
    this.network = network;
    this.channel = network.connect(launch.driver(), WINDOW_BYTES);
    channel.getState(true);
  }

  /** Waits for the driver's welcome, and returns empty if the connection has ended instead. */
  Optional<Membership> register(int blockPort) {
    ClientCalls.asyncBidiStreamingCall(
        channel.newCall(ClusterGrpc.getAttachMethod(), CallOptions.DEFAULT), new Inbound());
    Peer.Builder self =
        Peer.newBuilder()
            .setNumber(launch.info().id().number())
            .setNode(Names.toWire(launch.info().node()))
            .setBlockPort(blockPort);
    ExecutorMessage.Register.Builder register =
        ExecutorMessage.Register.newBuilder()
            .setContextId(launch.contextId())
            .setExecutor(self)
            .setSlots(launch.info().slots());
    for (Map.Entry<String, String> log : ContainerLogs.links(System.getenv()).entrySet()) {
      register.addLogLinks(
          ExecutorMessage.LogLink.newBuilder().setName(log.getKey()).setUrl(log.getValue()));
    }
    send(List.of(ExecutorMessage.newBuilder().setRegister(register).build()));

    // The application's own timeout comes with the welcome.
    Duration patience = new Settings(Map.of()).get(NetworkSettings.TIMEOUT);
    Optional<Membership> joined =
        membership
            .completeOnTimeout(Optional.empty(), patience.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    if (joined.isEmpty()) {
      driverLost("it did not answer within " + patience.toSeconds() + " s");
    }
    return joined;
  }

  /** Hands over the commands that have come so far, and each later one as it comes. */
  synchronized void deliverCommandsTo(Consumer<ExecutorCommand> handler) {
    earlyCommands.forEach(handler);
    earlyCommands.clear();
    commandHandler = handler;
  }

  Ending awaitEnding() {
    return ending.join();
  }

  @Override
  public void close() {
    channel.shutdownNow();
    timer.shutdownNow();
    questions.close();
    BlockFetcher peers = fetcher;
    if (peers != null) {
      peers.close();
    }
  }

  private void send(List<ExecutorMessage> messages) {
    if (!ending.isDone()) {
      requireNonNull(outbox).send(messages);
    }
  }

  private void handle(DriverMessage message) {
    switch (message.getKindCase()) {
      case WELCOME -> welcomed(message.getWelcome());
      case HEARTBEAT -> {}
      case PIECE -> payloads.add(message.getPiece());
      case ANSWER -> questions.answered(message.getAnswer());
      case TOKENS -> onTokens.accept(message.getTokens().toByteArray());
      case DUMP_THREADS -> timer.execute(() -> sendThreadDump(message.getDumpThreads()));
      case PEER_JOINED -> {
        Peer peer = message.getPeerJoined();
        requireNonNull(fetcher)
            .addPeer(
                new ExecutorId(peer.getNumber()),
                Names.fromWire(peer.getNode()),
                peer.getBlockPort());
      }
      case PEER_LEFT -> requireNonNull(fetcher).removePeer(new ExecutorId(message.getPeerLeft()));
      default -> deliver(Commands.fromWire(message, payloads));
    }
  }

  private void sendThreadDump(long request) {
    ExecutorMessage.ThreadDump.Builder dump =
        ExecutorMessage.ThreadDump.newBuilder().setRequest(request).setText(ThreadDump.take());
    send(List.of(ExecutorMessage.newBuilder().setThreadDump(dump).build()));
  }

  private synchronized void deliver(ExecutorCommand command) {
    commandHandler.accept(command);
  }

  private void welcomed(DriverMessage.Welcome welcome) {
    Settings settings = Commands.settingsOf(welcome);
    Liveness liveness = Liveness.of(settings);
    ReadAhead readAhead = ReadAhead.of(launch.info().slots(), welcome.getExpectedExecutors());
    BlockFetcher peers =
        new BlockFetcher(launch.info(), network, channel, readAhead, liveness.timeout());
    fetcher = peers;
    liveness.everyBeat(timer, () -> beat(liveness));
    RemoteClusterLink link =
        new RemoteClusterLink(this::send, questions, peers, liveness.timeout());
    membership.complete(Optional.of(new Membership(settings, link)));
  }

  private void beat(Liveness liveness) {
    if (liveness.isTooSilent(silentBeats.incrementAndGet())) {
      driverLost("it " + liveness.describeSilence());
    } else {
      send(List.of(HEARTBEAT));
    }
  }

  private void driverLost(String reason) {
    end(
        ExitCodes.DRIVER_LOST,
        "No connection to the driver at %s: %s".formatted(launch.driver(), reason));
  }

  /** The first reason is the one that counts. */
  private void end(int exitCode, String message) {
    ending.complete(new Ending(exitCode, message));
    membership.complete(Optional.empty());
    questions.close();
  }

  private final class Inbound implements ClientResponseObserver<ToDriver, ToExecutor> {
    @Override
    public void beforeStart(ClientCallStreamObserver<ToDriver> stream) {
      Outbox<ExecutorMessage, ToDriver> created =
          new Outbox<>(stream, batch -> ToDriver.newBuilder().addAllMessages(batch).build());
      stream.setOnReadyHandler(created::flush);
      outbox = created;
    }

    @Override
    public void onNext(ToExecutor batch) {
      silentBeats.set(0);
      batch.getMessagesList().forEach(DriverConnection.this::handle);
    }

    @Override
    public void onError(Throwable failure) {
      OutOfMemory.exitIfBehind(failure);
      Status status = Status.fromThrowable(failure);
      if (status.getCode() == Status.Code.ABORTED) {
        end(ExitCodes.DISMISSED, "The driver dismissed this executor. " + status.getDescription());
      } else {
        driverLost(Statuses.describe(status));
      }
    }

    @Override
    public void onCompleted() {
      end(ExitCodes.FINISHED, "The application is over.");
    }
  }
}
