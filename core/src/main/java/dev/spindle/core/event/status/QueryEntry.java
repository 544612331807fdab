package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query, as the store keeps it. */
final class QueryEntry {
  final Event.QueryStarted started;
  final List<Integer> jobIds = new ArrayList<>();
  Event.@Nullable QueryEnded ended;

  QueryEntry(Event.QueryStarted started) {
    this.started = started;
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
