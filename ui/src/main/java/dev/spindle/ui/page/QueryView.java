package dev.spindle.ui.page;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.QueryStatus;
import dev.spindle.core.event.status.State;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query for the pages. Its plan comes apart and flat, since JSON writers limit their depth. */
record QueryView(
    long queryId,
    String description,
    State state,
    long startTime,
    long endTime,
    @Nullable String failure,
    @Nullable Long rows,
    List<Integer> jobIds) {

  record Operator(
      int id, String name, String detail, int depth, List<Integer> inputs, @Nullable Long rows) {}

  static QueryView summary(QueryStatus query) {
    return new QueryView(
        query.queryId(),
        query.description(),
        query.state(),
        query.startTime(),
        query.endTime(),
        query.failure(),
        rows(query, query.plan()),
        query.jobIds());
  }

  /** Each is listed before its inputs. */
  static List<Operator> operators(QueryStatus query) {
    record Waiting(Event.PlanNode node, int depth) {}
    List<Operator> operators = new ArrayList<>();
    Deque<Waiting> waiting = new ArrayDeque<>(List.of(new Waiting(query.plan(), 0)));
    while (!waiting.isEmpty()) {
      Waiting next = waiting.pop();
      Event.PlanNode node = next.node();
      List<Integer> inputs = node.children().stream().map(Event.PlanNode::id).toList();
      operators.add(
          new Operator(
              node.id(), node.name(), node.detail(), next.depth(), inputs, rows(query, node)));
      for (int i = inputs.size() - 1; i >= 0; i--) {
        waiting.push(new Waiting(node.children().get(i), next.depth() + 1));
      }
    }
    return operators;
  }

  /** A query that only prepares an RDD or a cache ends before its rows flow. */
  private static @Nullable Long rows(QueryStatus query, Event.PlanNode node) {
    Long rows = query.rowsByNode().get(node.id());
    return rows == null || (rows == 0 && query.jobIds().isEmpty()) ? null : rows;
  }
}
