package dev.spindle.yarn.am;

import dev.spindle.core.settings.Settings;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.executor.transport.Address;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.proto.MasterLinkGrpc;
import dev.spindle.proto.MasterOrder;
import dev.spindle.proto.MasterReport;
import dev.spindle.yarn.container.ContainerEnvironment;
import dev.spindle.yarn.program.ProgramEnd;
import dev.spindle.yarn.security.TokenFeed;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/** The ApplicationMaster's end of the stream to a driver in client mode. */
public final class ClientLink implements StreamObserver<MasterOrder> {
  /** How often the connection is tested, so that a vanished machine is noticed. */
  public static final Duration PING_INTERVAL = Duration.ofSeconds(30);

  private static final Duration FAREWELL_TIME = Duration.ofSeconds(10);

  private final AllocationLoop loop;
  private final Ending ending;
  private final TokenFeed tokens;
  private final CompletableFuture<MasterOrder.Finish> finish = new CompletableFuture<>();

  ClientLink(AllocationLoop loop, Ending ending, TokenFeed tokens) {
    this.tokens = tokens;
    this.loop = loop;
    this.ending = ending;
  }

  /** Returns once the application is over, because the driver said so or is gone. */
  void serve(Address client, ApplicationKey key, Settings settings) throws InterruptedException {
    ManagedChannel channel =
        key.channelBuilder(client)
            .directExecutor()
            .keepAliveTime(PING_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)
            .keepAliveTimeout(
                settings.get(NetworkSettings.TIMEOUT).toMillis(), TimeUnit.MILLISECONDS)
            .build();
    CompletableFuture<StreamObserver<MasterReport>> opened = new CompletableFuture<>();
    // The first order can arrive before the call below returns.
    loop.listen(report -> opened.join().onNext(report));
    opened.complete(MasterLinkGrpc.newStub(channel).attach(this));
    try {
      MasterOrder.Finish end = finish.get();
      ending.unregister(new ProgramEnd(end.getExitStatus(), end.getFailure(), end.getBySignal()));
      opened.join().onCompleted(); // The client then removes the staging folder.
      channel.shutdown().awaitTermination(FAREWELL_TIME.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      Status status = Status.fromThrowable(e.getCause());
      ending.unregister(
          FinalApplicationStatus.FAILED,
          "The driver at %s is gone, or cannot be reached from %s (%s). If it is running, check spark.driver.host and any firewall, or use --deploy-mode cluster."
              .formatted(client, ContainerEnvironment.get("NM_HOST"), status.getDescription()));
      ending.removeStaging();
    }
  }

  @Override
  public void onNext(MasterOrder order) {
    if (order.hasFinish()) {
      finish.complete(order.getFinish());
    } else if (order.hasTokens()) {
      tokens.publish(order.getTokens().toByteArray());
    } else {
      loop.send(order);
    }
  }

  @Override
  public void onError(Throwable failure) {
    finish.completeExceptionally(failure);
  }

  @Override
  public void onCompleted() {
    onError(Status.ABORTED.withDescription("it ended the stream").asException());
  }
}
