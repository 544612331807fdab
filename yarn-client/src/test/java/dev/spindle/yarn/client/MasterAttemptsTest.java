package dev.spindle.yarn.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.proto.MasterOrder;
import dev.spindle.proto.MasterReport;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class MasterAttemptsTest {
  private final List<CountDownLatch> watches = new ArrayList<>();
  private final List<MasterReport> reports = new ArrayList<>();
  private final MasterAttempts attempts = new MasterAttempts(watches::add);

  private final class FakeMaster implements StreamObserver<MasterOrder> {
    final List<MasterOrder> orders = new ArrayList<>();
    final StreamObserver<MasterReport> stream = attempts.attach(this);

    void launch(int executor) {
      stream.onNext(
          MasterReport.newBuilder().setContextId("context").setLaunched(executor).build());
    }

    @Override
    public void onNext(MasterOrder order) {
      orders.add(order);
    }

    @Override
    public void onError(Throwable failure) {}

    @Override
    public void onCompleted() {}
  }

  private void startContext() {
    attempts.listen(reports::add);
    attempts.send(
        MasterOrder.newBuilder()
            .setStart(MasterOrder.Start.newBuilder().setContextId("context").setFirstExecutor(1))
            .build());
  }

  @Test
  void aNewAttemptReplacesTheOldOnesExecutorsUnderNewNumbers() {
    FakeMaster first = new FakeMaster();
    startContext();
    first.launch(1);
    first.launch(2);

    FakeMaster second = new FakeMaster();
    first.launch(3);
    first.stream.onError(new IOException("late"));

    assertThat(reports)
        .filteredOn(MasterReport::hasExit)
        .extracting(report -> report.getExit().getExecutor())
        .containsExactly(1, 2);
    assertThat(second.orders)
        .extracting(order -> order.getStart().getFirstExecutor())
        .containsExactly(3);
    assertThat(attempts.isAttached()).isTrue();
  }

  @Test
  void aNewAttemptStartsFromTheLatestDemand() {
    FakeMaster first = new FakeMaster();
    startContext();
    first.stream.onError(new IOException("gone"));
    MasterOrder.Demand demand = MasterOrder.Demand.newBuilder().setExecutors(7).build();
    attempts.send(MasterOrder.newBuilder().setDemand(demand).build());

    assertThat(new FakeMaster().orders)
        .extracting(order -> order.getStart().getDemand())
        .containsExactly(demand);
  }

  @Test
  void aFinalStatusGivenBetweenAttemptsReachesTheNext() throws InterruptedException {
    new FakeMaster().stream.onError(new IOException("gone"));
    MasterOrder finish =
        MasterOrder.newBuilder().setFinish(MasterOrder.Finish.getDefaultInstance()).build();
    attempts.send(finish);

    FakeMaster next = new FakeMaster();
    assertThat(watches).extracting(CountDownLatch::getCount).containsExactly(0L);
    assertThat(next.orders).containsExactly(finish);
    assertThat(attempts.awaitOver(Duration.ZERO)).isFalse();
    next.stream.onCompleted();
    assertThat(attempts.awaitOver(Duration.ZERO)).isTrue();
  }

  @Test
  void anEndedApplicationFailsThisContextAndTheNext() {
    startContext();
    attempts.applicationEnded("It was killed.");

    assertThat(reports).extracting(MasterReport::getFailed).containsExactly("It was killed.");
    assertThatThrownBy(attempts::awaitAttached).hasMessage("It was killed.");
  }
}
