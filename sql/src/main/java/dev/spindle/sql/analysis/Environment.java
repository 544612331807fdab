package dev.spindle.sql.analysis;

import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** What a session adds to the meaning of an expression. */
public interface Environment {
  ZoneId zone();

  /** Whether user code gets the dates and times of {@code java.time}. */
  boolean javaTime();

  /** Reads one expression of SQL, which may be a star or end in an alias. */
  Node parse(String expression);

  /** What a call stands for if the user has registered a function of its name. */
  Optional<Node> userCall(String name, List<Node> arguments);

  /** The same expression with all its SQL text read, and the user's functions put in. */
  default Node parsed(Node node) {
    if (node instanceof Node.Text text) {
      return parsed(parse(text.sql()));
    }
    Node mapped = node.map(this::parsed);
    if (!(mapped instanceof Node.Invocation call)) {
      return mapped;
    }
    Node own = userCall(call.name(), call.arguments()).orElse(null);
    if (own == null) {
      return call;
    }
    if (own instanceof Node.CustomAggregate aggregate && !call.distinct()) {
      return new Node.CustomAggregate(
          aggregate.name(), aggregate.arguments(), call.filter(), aggregate.binder());
    } else if (call.distinct() || call.filter() != null) {
      throw new AnalysisFailure(
          "The user function "
              + call.name()
              + " cannot take "
              + (call.distinct() ? "DISTINCT." : "FILTER."));
    }
    return own;
  }

  default List<Node> parsed(List<Node> nodes) {
    return nodes.stream().map(this::parsed).toList();
  }
}
