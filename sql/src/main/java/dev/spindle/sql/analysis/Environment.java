package dev.spindle.sql.analysis;

import dev.spindle.sql.syntax.Node;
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

  /** Binds a registered function to its arguments. */
  Optional<Node.Binder> userFunction(String name);

  /** The same expression with all its SQL text read. */
  default Node parsed(Node node) {
    return node instanceof Node.Text text ? parse(text.sql()) : node.map(this::parsed);
  }

  default List<Node> parsed(List<Node> nodes) {
    return nodes.stream().map(this::parsed).toList();
  }
}
