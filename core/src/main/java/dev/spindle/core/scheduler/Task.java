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

  final List<String> racks;

  State state = State.PENDING;
  boolean untried = true;
  @Nullable TaskAttempt live;

  /** A second live attempt, while the task is speculated. */
  @Nullable TaskAttempt twin;

  int attempts;
  int failures;

  /** Where it last failed. */
  @Nullable ExecutorState suspect;

  /** Whether it has one try left and has failed only on {@link #suspect}. */
  boolean mustMove;

  private boolean failedOnSeveral;

  Task(PreparedStage.Task prepared, List<String> hosts, List<String> racks) {
    this.prepared = prepared;
    this.hosts = hosts;
    this.racks = racks;
  }

  void launched(TaskAttempt attempt) {
    if (live == null) {
      live = attempt;
    } else {
      twin = attempt;
    }
    state = State.LAUNCHED;
    attempts++;
    untried = false;
  }

  void ended(TaskAttempt attempt) {
    if (attempt.equals(live)) {
      live = twin;
    }
    twin = null;
    if (live == null && state == State.LAUNCHED) {
      state = State.IDLE;
    }
  }

  List<TaskAttempt> liveAttempts() {
    if (live == null) {
      return List.of();
    }
    return twin == null ? List.of(live) : List.of(live, twin);
  }

  void countFailure(ExecutorState executor, int maxFailures) {
    failures++;
    failedOnSeveral |= suspect != null && !suspect.equals(executor);
    suspect = executor;
    mustMove = !failedOnSeveral && failures == maxFailures - 1;
  }
}
