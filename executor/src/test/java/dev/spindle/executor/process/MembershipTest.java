package dev.spindle.executor.process;

import static dev.spindle.executor.process.LoopbackCluster.CONTEXT;
import static dev.spindle.executor.process.LoopbackCluster.HOST;
import static dev.spindle.executor.process.LoopbackCluster.KEY;
import static dev.spindle.executor.process.LoopbackCluster.launch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.launch.ExitCodes;
import dev.spindle.executor.process.LoopbackCluster.FakeExecutor;
import dev.spindle.executor.transport.Address;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.executor.transport.Commands;
import dev.spindle.executor.transport.Names;
import dev.spindle.proto.Block;
import dev.spindle.proto.BlocksGrpc;
import dev.spindle.proto.ClusterGrpc;
import dev.spindle.proto.DriverMessage;
import dev.spindle.proto.ExecutorMessage;
import dev.spindle.proto.FetchRequest;
import dev.spindle.proto.Peer;
import dev.spindle.proto.ToDriver;
import dev.spindle.proto.ToExecutor;
import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.ClientCall;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MembershipTest {
  private static final Map<String, String> IMPATIENT =
      Map.of("spark.executor.heartbeatInterval", "50ms", "spark.network.timeout", "1s");
  private static final ExecutorLoss PREEMPTED = new ExecutorLoss("preempted", false, false);

  private LoopbackCluster cluster;

  @AfterEach
  void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void executorsFinishWhenTheDriverCloses() throws Exception {
    cluster = new LoopbackCluster(Map.of());
    FakeExecutor executor = cluster.join(1, 1);

    cluster.server.close();
    cluster.server.executorExited(executor.id, PREEMPTED);

    assertThat(executor.ending.join().exitCode()).isEqualTo(ExitCodes.FINISHED);
    assertThat(cluster.scheduler.lost.unread()).isEmpty();
  }

  @Test
  void blameWaitsForTheExitStatus() throws Exception {
    cluster = new LoopbackCluster(Map.of());
    FakeExecutor executor = cluster.join(1, 1);

    executor.process.close();

    assertThat(cluster.scheduler.disconnected.take()).isEqualTo(executor.id);
    assertThat(cluster.disconnections.take()).isEqualTo(executor.id);
    assertThat(cluster.scheduler.lost.unread()).isEmpty();

    cluster.server.executorExited(executor.id, PREEMPTED);
    cluster.server.executorExited(executor.id, new ExecutorLoss("again", true, true));

    assertThat(cluster.scheduler.lost.unread())
        .containsExactly(new FakeScheduler.Loss(executor.id, PREEMPTED));
  }

  @Test
  void aLossIsReportedEvenIfNoReasonComes() throws Exception {
    cluster = new LoopbackCluster(Map.of("spindle.executor.exitReasonTimeout", "10ms"));
    cluster.join(1, 1).process.close();

    assertThat(cluster.scheduler.lost.take().loss().message()).contains("Executor 1 disconnected");
  }

  @Test
  void filesOutliveTheLastExecutorOfANodeUnlessTheOwnerSaysOtherwise() throws Exception {
    cluster = new LoopbackCluster(Map.of());
    FakeExecutor first = cluster.join(1, 1);
    FakeExecutor second = cluster.join(2, 1);
    FakeExecutor third = cluster.join(3, 2);

    cluster.server.executorExited(first.id, PREEMPTED);
    cluster.server.executorExited(second.id, PREEMPTED);
    cluster.server.executorExited(third.id, new ExecutorLoss("node lost", false, true));

    assertThat(cluster.scheduler.lost.unread())
        .extracting(lost -> lost.loss().filesLost())
        .containsExactly(false, false, true);
  }

  @Test
  void aKilledExecutorExitsAndIsLostForTheDriversReason() throws Exception {
    cluster = new LoopbackCluster(Map.of());
    FakeExecutor executor = cluster.join(1, 1);

    cluster.server.killExecutor(executor.id, "a task would not stop " + "é".repeat(20_000));
    cluster.server.send(executor.id, List.of(new ExecutorCommand.RecallTask(1)));

    assertThat(executor.ending.join().exitCode()).isEqualTo(ExitCodes.DISMISSED);
    assertThat(executor.commands.unread()).isEmpty();
    cluster.server.executorExited(executor.id, new ExecutorLoss("exit code 57", true, false));
    ExecutorLoss loss = cluster.scheduler.lost.take().loss();
    assertThat(loss.message()).contains("a task would not stop");
    assertThat(loss.blamesTasks()).isFalse();
  }

  @Test
  void aRemovedExecutorIsRefused() throws Exception {
    cluster = new LoopbackCluster(Map.of());
    cluster.server.executorExited(cluster.join(1, 1).id, PREEMPTED);
    cluster.server.executorExited(new ExecutorId(2), PREEMPTED);

    for (int number : List.of(1, 2)) {
      FakeExecutor late = cluster.start(launch(cluster.server.address(), CONTEXT, number, 1), KEY);
      assertThat(late.ending.join().exitCode()).isEqualTo(ExitCodes.DISMISSED);
    }
    assertThat(cluster.scheduler.added.unread()).isEmpty();
  }

  @Test
  void anExecutorOfAnEarlierDriverIsRefused() throws Exception {
    cluster = new LoopbackCluster(Map.of());

    FakeExecutor stale = cluster.start(launch(cluster.server.address(), "earlier", 1, 1), KEY);

    assertThat(stale.ending.join().message()).contains("another driver");
    assertThat(cluster.join(1, 1).ending).isNotDone();
  }

  @Test
  void anExecutorWithAnotherKeyIsRefused() throws Exception {
    cluster = new LoopbackCluster(Map.of());

    FakeExecutor stranger =
        cluster.start(launch(cluster.server.address(), CONTEXT, 1, 1), ApplicationKey.generate());

    assertThat(stranger.ending.join().exitCode()).isEqualTo(ExitCodes.DRIVER_LOST);
    assertThat(cluster.scheduler.added.unread()).isEmpty();
  }

  @Test
  void theDriverAndAnExecutorServeOnlyClientsWithTheKey() throws Exception {
    cluster = new LoopbackCluster(Map.of());
    Address executor = new Address(LoopbackCluster.HOST, cluster.join(1, 1).process.blockPort());
    // This client accepts any server, so a refusal is the server's.
    ChannelCredentials keyless =
        TlsChannelCredentials.newBuilder()
            .trustManager(InsecureTrustManagerFactory.INSTANCE.getTrustManagers())
            .build();

    for (Address server : List.of(cluster.server.address(), executor)) {
      assertThat(askForAbsentBlock(KEY.channelBuilder(server))).isEqualTo(Status.Code.NOT_FOUND);
      for (ChannelCredentials stranger : List.of(keyless, InsecureChannelCredentials.create())) {
        assertThat(
                askForAbsentBlock(
                    NettyChannelBuilder.forAddress(server.host(), server.port(), stranger)))
            .isEqualTo(Status.Code.UNAVAILABLE);
      }
    }
  }

  private static Status.Code askForAbsentBlock(NettyChannelBuilder builder) {
    ManagedChannel channel = builder.build();
    FetchRequest request =
        FetchRequest.newBuilder()
            .setBlock(Block.getDefaultInstance())
            .setMaxChunkBytes(1024)
            .build();
    try {
      BlocksGrpc.newBlockingStub(channel).fetch(request).next();
      return Status.Code.OK;
    } catch (StatusRuntimeException e) {
      return e.getStatus().getCode();
    } finally {
      channel.shutdownNow();
    }
  }

  @Test
  void newTokensReachEveryExecutorAndALateOneGetsTheLatest() throws Exception {
    cluster = new LoopbackCluster(Map.of());
    FakeExecutor early = cluster.join(1, 1);
    cluster.server.sendTokens(new byte[] {1});
    cluster.server.sendTokens(new byte[] {2});
    FakeExecutor late = cluster.join(2, 1);

    assertThat(early.tokens.take()).containsExactly(1);
    assertThat(early.tokens.take()).containsExactly(2);
    assertThat(late.tokens.take()).containsExactly(2);
  }

  @Test
  void anExecutorShowsItsThreadsUntilItIsGone() throws Exception {
    cluster = new LoopbackCluster(Map.of());
    FakeExecutor executor = cluster.join(1, 1);

    assertThat(cluster.server.threadDump(executor.id).get()).contains("sendThreadDump");
    cluster.server.killExecutor(executor.id, "idle");
    assertThat(cluster.server.threadDump(executor.id)).isCompletedExceptionally();
  }

  @Test
  void aSilentExecutorIsDroppedAndAnIdleOneKept() throws Exception {
    cluster = new LoopbackCluster(IMPATIENT);
    FakeExecutor idle = cluster.join(1, 1);
    ManagedChannel channel = KEY.channelBuilder(cluster.server.address()).build();
    try {
      ClientCall<ToDriver, ToExecutor> silent =
          channel.newCall(ClusterGrpc.getAttachMethod(), CallOptions.DEFAULT);
      silent.start(new ClientCall.Listener<>() {}, new Metadata());
      Peer.Builder peer =
          Peer.newBuilder().setNumber(2).setNode(Names.toWire(LoopbackCluster.node(1)));
      ExecutorMessage.Register.Builder register =
          ExecutorMessage.Register.newBuilder().setContextId(CONTEXT).setExecutor(peer);
      silent.sendMessage(
          ToDriver.newBuilder()
              .addMessages(ExecutorMessage.newBuilder().setRegister(register))
              .build());
      ExecutorId silentId = cluster.scheduler.added.take().id();

      // It reads nothing either, and that must not hold up the sender.
      byte[] code = new byte[10 << 20];
      for (int stage = 0; stage < 200; stage++) {
        cluster.server.send(silentId, List.of(new ExecutorCommand.AddStage(stage, 0, code)));
      }

      assertThat(cluster.disconnections.take()).isEqualTo(silentId);
      cluster.server.executorExited(silentId, PREEMPTED);
      assertThat(cluster.scheduler.lost.take().loss().message())
          .isEqualTo("Executor 2 was silent for 1000 ms (spark.network.timeout)");
      cluster.catchUp(idle);
    } finally {
      channel.shutdownNow();
    }
  }

  @Test
  void anExecutorGivesUpASilentOrVanishedDriver() throws Exception {
    cluster = new LoopbackCluster(Map.of());
    Server silent = startDriverThatOnlyWelcomes(IMPATIENT);
    Server vanishing = startDriverThatOnlyWelcomes(Map.of());
    try {
      FakeExecutor ignored =
          cluster.start(launch(new Address(HOST, silent.getPort()), CONTEXT, 1, 1), KEY);
      FakeExecutor orphan =
          cluster.start(launch(new Address(HOST, vanishing.getPort()), CONTEXT, 1, 1), KEY);
      orphan.link.join();
      vanishing.shutdownNow();

      assertThat(orphan.ending.join().exitCode()).isEqualTo(ExitCodes.DRIVER_LOST);
      assertThat(ignored.ending.join().message()).contains("was silent for 1000 ms");
    } finally {
      silent.shutdownNow();
      vanishing.shutdownNow();
    }
  }

  @Test
  void aPortInUseIsNamed() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getAllByName(HOST)[0])) {
      assertThatThrownBy(
              () ->
                  new LoopbackCluster(
                      Map.of("spark.driver.port", String.valueOf(taken.getLocalPort()))))
          .isInstanceOf(SpindleException.class)
          .hasMessageContainingAll(HOST + ":" + taken.getLocalPort(), "spark.driver.port");
    }
  }

  @Test
  void aHeartbeatSlowerThanTheTimeoutIsRefused() {
    assertThatThrownBy(() -> new LoopbackCluster(Map.of("spark.network.timeout", "5s")))
        .isInstanceOf(SpindleException.class)
        .hasMessageContainingAll("spark.executor.heartbeatInterval", "spark.network.timeout");
  }

  private static Server startDriverThatOnlyWelcomes(Map<String, String> settings)
      throws IOException {
    DriverMessage welcome = Commands.welcome(new Settings(settings), 1);
    ServerServiceDefinition service =
        ServerServiceDefinition.builder(ClusterGrpc.SERVICE_NAME)
            .addMethod(
                ClusterGrpc.getAttachMethod(),
                (call, headers) -> {
                  call.sendHeaders(new Metadata());
                  call.sendMessage(ToExecutor.newBuilder().addMessages(welcome).build());
                  return new ServerCall.Listener<>() {};
                })
            .build();
    return KEY.serverBuilder(Address.bindPoint(HOST)).addService(service).build().start();
  }
}
