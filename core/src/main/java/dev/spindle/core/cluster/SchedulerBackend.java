package dev.spindle.core.cluster;

import dev.spindle.core.common.ThreadDump;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The executors of one context, as the driver sees them. Thread-safe. */
public interface SchedulerBackend extends AutoCloseable {
  String applicationId();

  /** The task slots that the application asked for, however many have arrived. */
  int expectedSlots();

  /** Queues commands without waiting. Those for an executor that is gone are dropped. */
  void send(ExecutorId executor, List<ExecutorCommand> commands);

  /**
   * Ends an executor without waiting; a repeated call does nothing more. Its loss is reported as
   * usual, and counts as no failure. It is replaced if fewer than are wanted remain.
   */
  void killExecutor(ExecutorId executor, String reason);

  /** Called on the scheduler's thread when the demand changes, so it must not wait. */
  default void setDemand(ExecutorDemand demand) {}

  /** How far the current job has come, from 0 to 1. Called now and then; must not wait. */
  default void setProgress(double fraction) {}

  /** Empty if the backend cannot follow {@link ExecutorDemand#executors}. Asked once. */
  default Optional<Elasticity> elasticity() {
    return Optional.empty();
  }

  /**
   * The racks of hosts that store input, where they are known. Asked while a stage is prepared,
   * never on the scheduler's thread. The stage waits for the answer, so it should be kept.
   */
  default Map<String, String> racksOf(Collection<String> hosts) {
    return Map.of();
  }

  /** The port whose address the cluster manager was given. The backend closes it. */
  default Optional<WebPort> webPort() {
    return Optional.empty();
  }

  /**
   * Asks an executor what its threads are doing. Fails if it is gone; the caller sets a deadline.
   * By default executors are in this JVM.
   */
  default CompletableFuture<String> threadDump(ExecutorId executor) {
    return CompletableFuture.completedFuture(ThreadDump.take());
  }

  /** Stops all executors and removes their files. */
  @Override
  void close();
}
