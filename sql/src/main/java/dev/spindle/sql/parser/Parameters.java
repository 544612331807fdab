package dev.spindle.sql.parser;

import dev.spindle.sql.syntax.Node;
import java.util.List;
import java.util.Map;

/** The values of a statement's {@code :name} and {@code ?} markers. They never become text. */
public record Parameters(Map<String, Node> named, List<Node> positional) {
  public static final Parameters NONE = new Parameters(Map.of(), List.of());
}
