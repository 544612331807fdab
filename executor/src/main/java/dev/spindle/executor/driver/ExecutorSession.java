package dev.spindle.executor.driver;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.common.SpindleException;
import dev.spindle.executor.transport.Names;
import dev.spindle.executor.transport.OutOfMemory;
import dev.spindle.executor.transport.Outbox;
import dev.spindle.executor.transport.PayloadJoiner;
import dev.spindle.executor.transport.Reports;
import dev.spindle.executor.transport.Statuses;
import dev.spindle.proto.DriverMessage;
import dev.spindle.proto.DriverMessage.Answer;
import dev.spindle.proto.ExecutorMessage;
import dev.spindle.proto.ExecutorMessage.Question;
import dev.spindle.proto.ToDriver;
import dev.spindle.proto.ToExecutor;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One executor's stream. What arrives is handled on the transport's thread. */
final class ExecutorSession implements StreamObserver<ToDriver> {
  private final DriverServices driver;
  private final ExecutorRegistry registry;
  private final Outbox<DriverMessage, ToExecutor> outbox;
  private final PayloadJoiner payloads = new PayloadJoiner();
  private final AtomicInteger silentBeats = new AtomicInteger();
  private final AtomicLong lastDumpRequest = new AtomicLong();
  private final Map<Long, CompletableFuture<String>> awaitedDumps = new ConcurrentHashMap<>();

  /** Null until the registry has admitted the executor. */
  private @Nullable ExecutorId id;

  ExecutorSession(
      ServerCallStreamObserver<ToExecutor> stream,
      DriverServices driver,
      ExecutorRegistry registry) {
    this.driver = driver;
    this.registry = registry;
    this.outbox =
        new Outbox<>(stream, batch -> ToExecutor.newBuilder().addAllMessages(batch).build());
    stream.setOnReadyHandler(outbox::flush);
    // With this handler set, sending on a broken stream does nothing rather than throw.
    stream.setOnCancelHandler(this::disconnected);
  }

  void send(List<DriverMessage> messages) {
    outbox.send(messages);
  }

  CompletableFuture<String> threadDump() {
    long request = lastDumpRequest.incrementAndGet();
    CompletableFuture<String> dump = new CompletableFuture<>();
    awaitedDumps.put(request, dump);
    outbox.send(DriverMessage.newBuilder().setDumpThreads(request).build());
    return dump;
  }

  static SpindleException gone() {
    return new SpindleException("The executor is not connected to the driver.");
  }

  /** Returns how many beats have passed since the executor was last heard, this one included. */
  int countBeat() {
    return silentBeats.incrementAndGet();
  }

  /** Has the executor exit because the application is over. */
  void finish() {
    outbox.close(null);
    failAwaitedDumps();
  }

  /** Has the executor exit because it is no longer wanted. */
  void abort(String reason) {
    outbox.close(Statuses.failure(Status.ABORTED, reason));
    failAwaitedDumps();
  }

  private void failAwaitedDumps() {
    awaitedDumps.values().forEach(dump -> dump.completeExceptionally(gone()));
  }

  @Override
  public void onNext(ToDriver batch) {
    silentBeats.set(0);
    for (ExecutorMessage message : batch.getMessagesList()) {
      if (id != null) {
        handle(id, message);
      } else if (message.hasRegister()) {
        id = registry.admit(message.getRegister(), this).orElse(null);
      }
    }
  }

  @Override
  public void onError(Throwable failure) {
    disconnected();
  }

  @Override
  public void onCompleted() {
    disconnected();
    finish();
  }

  private void handle(ExecutorId executor, ExecutorMessage message) {
    switch (message.getKindCase()) {
      case HEARTBEAT -> {}
      case PIECE -> payloads.add(message.getPiece());
      case QUESTION -> answer(message.getQuestion());
      case THREAD_DUMP ->
          requireNonNull(awaitedDumps.remove(message.getThreadDump().getRequest()))
              .complete(message.getThreadDump().getText());
      default -> {
        ExecutorReport report = Reports.fromWire(message, payloads);
        registry.deliver(executor, report);
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback handles both outcomes.
  private void answer(Question question) {
    Answer.Builder answer = Answer.newBuilder().setQuestionId(question.getId());
    if (question.hasHoldersOf()) {
      for (ExecutorId holder :
          driver.blockLocations().apply(Names.fromWire(question.getHoldersOf()))) {
        answer.addHolders(holder.number());
      }
      reply(answer);
    } else {
      driver
          .scheduler()
          .mayCommit(question.getMayCommitTask())
          .whenComplete(
              (granted, failure) -> reply(answer.setMayCommit(failure == null && granted)));
    }
  }

  private void reply(Answer.Builder answer) {
    outbox.send(DriverMessage.newBuilder().setAnswer(answer).build());
  }

  private void disconnected() {
    // A lack of memory here is no fault of the executor's.
    if (id != null && !OutOfMemory.isEndingProcess()) {
      registry.connectionBroke(id);
    }
  }
}
