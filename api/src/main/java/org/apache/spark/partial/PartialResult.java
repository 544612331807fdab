package org.apache.spark.partial;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.common.Unchecked;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** What an approximate action knew when its time ran out, and the exact answer to come. */
public class PartialResult<R> {
  private final R initialValue;
  private final boolean isFinal;
  private final CompletableFuture<R> finalValue;

  /** For the engine. */
  public PartialResult(R initialValue, boolean isFinal, CompletableFuture<R> finalValue) {
    this.initialValue = initialValue;
    this.isFinal = isFinal;
    this.finalValue = finalValue;
  }

  public R initialValue() {
    return initialValue;
  }

  public boolean isInitialValueFinal() {
    return isFinal;
  }

  /** Waits for the job to end. */
  public R getFinalValue() {
    try {
      return finalValue.get();
    } catch (ExecutionException | InterruptedException e) {
      throw Unchecked.rethrow(SparkErrors.translateAsync(e));
    }
  }

  public PartialResult<R> onComplete(Function1<R, BoxedUnit> handler) {
    var unused = finalValue.thenAccept(handler::apply);
    return this;
  }

  public void onFail(Function1<Exception, BoxedUnit> handler) {
    var unused =
        finalValue.whenComplete(
            (value, failure) -> {
              if (failure != null) {
                handler.apply(SparkErrors.translateAsync(failure));
              }
            });
  }

  public <T> PartialResult<T> map(Function1<R, T> function) {
    return new PartialResult<>(
        function.apply(initialValue), isFinal, finalValue.thenApply(function::apply));
  }

  @Override
  public String toString() {
    return finalValue.isDone() && !finalValue.isCompletedExceptionally()
        ? "(final: " + getFinalValue() + ")"
        : "(partial: " + initialValue + ")";
  }
}
