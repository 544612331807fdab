package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query, as the store keeps it. */
final class QueryEntry {
  private static final int MAX_JOB_IDS = 100;

  final Event.QueryStarted started;
  private final Deque<Integer> jobIds = new ArrayDeque<>(1);
  Event.@Nullable QueryEnded ended;

  QueryEntry(Event.QueryStarted started) {
    this.started = started;
  }

  /** Keeps the latest, since a query that is iterated over has a job for each partition. */
  void add(int jobId) {
    if (jobIds.size() == MAX_JOB_IDS) {
      jobIds.removeFirst();
    }
    jobIds.addLast(jobId);
  }

  QueryStatus status() {
    return new QueryStatus(
        started.queryId(),
        started.description(),
        ended == null ? State.RUNNING : State.of(ended.ending()),
        started.time(),
        ended == null ? 0 : ended.time(),
        ended == null ? null : ended.failure(),
        started.plan(),
        ended == null ? Map.of() : ended.rowsByNode(),
        List.copyOf(jobIds));
  }
}
