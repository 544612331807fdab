package dev.spindle.core.scheduler;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One partition's work within one stage attempt, through all its tries. */
final class Task {
  /** A task moves from pending to launched to idle, and from there back to pending or to done. */
  enum State {
    PENDING,
    LAUNCHED,
    IDLE,
    DONE
  }

  final PreparedStage.Task prepared;

  /** Those of the executors that cache its input, or else those that store it. */
  final List<String> hosts;

  State state = State.PENDING;
  boolean untried = true;
  @Nullable TaskAttempt live;
  int attempts;
  int failures;

  /** Where it last failed. */
  @Nullable ExecutorState suspect;

  /** Whether it has one try left and has failed only on {@link #suspect}. */
  boolean mustMove;

  private boolean failedOnSeveral;

  Task(PreparedStage.Task prepared, List<String> hosts) {
    this.prepared = prepared;
    this.hosts = hosts;
  }

  void countFailure(ExecutorState executor, int maxFailures) {
    failures++;
    failedOnSeveral |= suspect != null && !suspect.equals(executor);
    suspect = executor;
    mustMove = !failedOnSeveral && failures == maxFailures - 1;
  }
}
