package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A SQL query.
 *
 * @param rowsByNode by the id of a plan node; empty until it ends
 */
public record QueryStatus(
    long queryId,
    String description,
    State state,
    long startTime,
    long endTime,
    @Nullable String failure,
    Event.PlanNode plan,
    Map<Integer, Long> rowsByNode,
    List<Integer> jobIds) {}
