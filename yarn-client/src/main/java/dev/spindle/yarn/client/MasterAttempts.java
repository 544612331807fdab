package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.proto.MasterOrder;
import dev.spindle.proto.MasterReport;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the successive attempts of an ApplicationMaster look like one. YARN ends a lost attempt's
 * executors, so they are reported lost, and the next attempt is asked for new ones. Thread-safe.
 */
final class MasterAttempts {
  private final Consumer<CountDownLatch> onDetached;
  private final CountDownLatch over = new CountDownLatch(1);
  private final Set<Integer> liveExecutors = new TreeSet<>();
  private CountDownLatch nextAttachment = new CountDownLatch(1);
  private Consumer<MasterReport> listener = report -> {};
  private @Nullable Attempt current;
  private Optional<MasterOrder.Start> context = Optional.empty();
  private Optional<MasterOrder> finish = Optional.empty();
  private Optional<MasterOrder> tokens = Optional.empty();
  private Optional<String> failure = Optional.empty();
  private int lastExecutor;

  /** {@code onDetached} is given a latch that opens when the next attempt attaches. */
  MasterAttempts(Consumer<CountDownLatch> onDetached) {
    this.onDetached = onDetached;
  }

  synchronized CountDownLatch nextAttachment() {
    return nextAttachment;
  }

  synchronized void listen(Consumer<MasterReport> newListener) {
    listener = newListener;
  }

  synchronized StreamObserver<MasterReport> attach(StreamObserver<MasterOrder> orders) {
    loseExecutors();
    current = new Attempt(orders);
    nextAttachment.countDown();
    notifyAll();
    tokens.ifPresent(orders::onNext);
    context.ifPresent(
        start ->
            orders.onNext(
                MasterOrder.newBuilder()
                    .setStart(start.toBuilder().setFirstExecutor(lastExecutor + 1))
                    .build()));
    finish.ifPresent(orders::onNext);
    return current;
  }

  synchronized void send(MasterOrder order) {
    switch (order.getOrderCase()) {
      case START -> {
        context = Optional.of(order.getStart());
        lastExecutor = order.getStart().getFirstExecutor() - 1;
        failure.ifPresent(this::reportFailure);
      }
      case STOP, FINISH -> {
        context = Optional.empty();
        liveExecutors.clear();
        finish = order.hasFinish() ? Optional.of(order) : finish;
      }
      case DEMAND ->
          context = context.map(start -> start.toBuilder().setDemand(order.getDemand()).build());
      case TOKENS -> tokens = Optional.of(order);
      case PROGRESS, REGISTERED, DISMISSED, DISCONNECTED, ORDER_NOT_SET -> {}
    }
    if (current != null) {
      current.orders.onNext(order);
    }
  }

  synchronized boolean isAttached() {
    return current != null;
  }

  synchronized void awaitAttached() throws InterruptedException {
    while (current == null && failure.isEmpty()) {
      wait();
    }
    if (failure.isPresent()) {
      throw new SpindleException(failure.get());
    }
  }

  boolean isOver() {
    return over.getCount() == 0;
  }

  boolean awaitOver(Duration limit) throws InterruptedException {
    return over.await(limit.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** No attempt will come again. */
  synchronized void applicationEnded(String message) {
    failure = Optional.of(message);
    reportFailure(message);
    over.countDown();
    notifyAll();
  }

  private void reportFailure(String message) {
    report(MasterReport.newBuilder().setFailed(message));
  }

  private void loseExecutors() {
    for (int executor : liveExecutors) {
      report(
          MasterReport.newBuilder()
              .setExit(
                  MasterReport.Exit.newBuilder()
                      .setExecutor(executor)
                      .setMessage(
                          "Executor " + executor + " was lost with its ApplicationMaster.")));
    }
    liveExecutors.clear();
  }

  private void report(MasterReport.Builder report) {
    context.ifPresent(start -> listener.accept(report.setContextId(start.getContextId()).build()));
  }

  private synchronized void received(Attempt from, MasterReport report) {
    if (from != current
        || context.filter(start -> start.getContextId().equals(report.getContextId())).isEmpty()) {
      return;
    }
    if (report.hasLaunched()) {
      liveExecutors.add(report.getLaunched());
      lastExecutor = report.getLaunched();
    } else if (report.hasExit()) {
      liveExecutors.remove(report.getExit().getExecutor());
    }
    listener.accept(report);
  }

  private synchronized void broke(Attempt attempt) {
    if (attempt == current) {
      current = null;
      loseExecutors();
      nextAttachment = new CountDownLatch(1);
      onDetached.accept(nextAttachment);
    }
  }

  private synchronized void unregistered(Attempt attempt) {
    attempt.orders.onCompleted();
    current = null;
    applicationEnded("The application has finished.");
  }

  private final class Attempt implements StreamObserver<MasterReport> {
    private final StreamObserver<MasterOrder> orders;

    Attempt(StreamObserver<MasterOrder> orders) {
      this.orders = orders;
    }

    @Override
    public void onNext(MasterReport report) {
      received(this, report);
    }

    @Override
    public void onError(Throwable cause) {
      broke(this);
    }

    @Override
    public void onCompleted() {
      unregistered(this);
    }
  }
}
