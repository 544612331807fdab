package dev.spindle.yarn.client;

import com.google.protobuf.ByteString;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Threads;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.executor.transport.Address;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.executor.transport.Network;
import dev.spindle.proto.MasterLinkGrpc;
import dev.spindle.proto.MasterOrder;
import dev.spindle.proto.MasterReport;
import dev.spindle.yarn.am.ClientLink;
import dev.spindle.yarn.backend.MasterHandle;
import dev.spindle.yarn.program.ProgramEnd;
import dev.spindle.yarn.security.TokenFeed;
import io.grpc.Server;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Serves the stream that an ApplicationMaster opens, and asks YARN whenever there is none. */
final class RemoteMaster implements MasterHandle {
  private static final Duration FINISH_TIME = Duration.ofSeconds(60);

  private final YarnApplication application;
  private final String host;
  private final MasterAttempts attempts = new MasterAttempts(this::watchUntil);
  private final CountDownLatch firstAttachment = attempts.nextAttachment();
  private final TokenFeed tokens =
      new TokenFeed(
          fresh ->
              attempts.send(
                  MasterOrder.newBuilder().setTokens(ByteString.copyFrom(fresh)).build()));
  private final Network network;
  private final Server server;

  RemoteMaster(YarnApplication application, String host, Settings settings) throws IOException {
    this.application = application;
    this.host = host;
    String bindHost = settings.find(NetworkSettings.DRIVER_BIND_ADDRESS).orElse(host);
    long pingMillis = ClientLink.PING_INTERVAL.toMillis();
    long timeoutMillis = settings.get(NetworkSettings.TIMEOUT).toMillis();
    network = new Network(application.key());
    try {
      server =
          network.listen(
              new InetSocketAddress(bindHost, 0),
              builder ->
                  builder
                      .directExecutor()
                      .permitKeepAliveTime(pingMillis / 2, TimeUnit.MILLISECONDS)
                      .keepAliveTime(pingMillis, TimeUnit.MILLISECONDS)
                      .keepAliveTimeout(timeoutMillis, TimeUnit.MILLISECONDS)
                      .addService(new Link()));
    } catch (IOException e) {
      network.close();
      throw new SpindleException(
          "The driver cannot listen on %s. Check that spark.driver.bindAddress, or else spark.driver.host, is an address of this machine."
              .formatted(bindHost),
          e);
    }
  }

  Address address() {
    return new Address(host, server.getPort());
  }

  /** Call once the application is submitted. */
  void watch() {
    watchUntil(firstAttachment);
    application.tokens().keepFresh(tokens);
  }

  private void watchUntil(CountDownLatch attachment) {
    Threads.daemons("yarn-watch")
        .newThread(
            () -> {
              try {
                new ApplicationWatcher(application)
                    .awaitEnd(attachment)
                    .ifPresent(
                        report ->
                            attempts.applicationEnded(ApplicationWatcher.describeFailure(report)));
              } catch (InterruptedException | RuntimeException e) {
                attempts.applicationEnded(String.valueOf(e.getMessage()));
              }
            })
        .start();
  }

  void awaitAttached() throws InterruptedException {
    attempts.awaitAttached();
  }

  /** Has YARN told how the program ended. Returns whether the application is then over. */
  boolean finish(ProgramEnd end) {
    boolean worthWaiting = attempts.isAttached() || end.exitStatus() == 0;
    attempts.send(
        MasterOrder.newBuilder()
            .setFinish(
                MasterOrder.Finish.newBuilder()
                    .setExitStatus(end.exitStatus())
                    .setFailure(end.failure())
                    .setBySignal(end.bySignal()))
            .build());
    try {
      return attempts.awaitOver(worthWaiting ? FINISH_TIME : Duration.ZERO);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  boolean isOver() {
    return attempts.isOver();
  }

  void close() {
    network.close();
  }

  @Override
  public String applicationId() {
    return application.id().toString();
  }

  @Override
  public ApplicationKey key() {
    return application.key();
  }

  @Override
  public TokenFeed tokens() {
    return tokens;
  }

  @Override
  public String driverHost() {
    return host;
  }

  @Override
  public void listen(Consumer<MasterReport> listener) {
    attempts.listen(listener);
  }

  @Override
  public void send(MasterOrder order) {
    attempts.send(order);
  }

  private final class Link extends MasterLinkGrpc.MasterLinkImplBase {
    @Override
    public StreamObserver<MasterReport> attach(StreamObserver<MasterOrder> orders) {
      // With a handler, sending on a cancelled call does nothing instead of throwing.
      ((ServerCallStreamObserver<MasterOrder>) orders).setOnCancelHandler(() -> {});
      return attempts.attach(orders);
    }
  }
}
