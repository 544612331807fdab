package dev.spindle.executor.process;

import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.proto.DriverMessage.Answer;
import dev.spindle.proto.ExecutorMessage.Question;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Matches the driver's answers to the threads that wait for them. Thread-safe. */
final class Questions {
  private final Consumer<Question> sender;
  private final AtomicLong nextId = new AtomicLong();
  private final Map<Long, CompletableFuture<Answer>> open = new ConcurrentHashMap<>();
  private volatile boolean closed;

  Questions(Consumer<Question> sender) {
    this.sender = sender;
  }

  Answer ask(Question.Builder question, Duration timeout) throws IOException {
    long id = nextId.incrementAndGet();
    CompletableFuture<Answer> answer = new CompletableFuture<>();
    open.put(id, answer);
    try {
      if (closed) {
        throw driverGone();
      }
      sender.accept(question.setId(id).build());
      return answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the driver.");
    } catch (TimeoutException e) {
      throw new IOException(
          "The driver did not answer within %d ms (%s)."
              .formatted(timeout.toMillis(), NetworkSettings.TIMEOUT.key()),
          e);
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } finally {
      open.remove(id);
    }
  }

  void answered(Answer answer) {
    CompletableFuture<Answer> waiting = open.get(answer.getQuestionId());
    if (waiting != null) {
      waiting.complete(answer);
    }
  }

  /** Fails all questions, present and future. */
  void close() {
    closed = true;
    open.values().forEach(waiting -> waiting.completeExceptionally(driverGone()));
  }

  private static IOException driverGone() {
    return new IOException("The driver is gone.");
  }
}
