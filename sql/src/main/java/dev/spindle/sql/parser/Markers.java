package dev.spindle.sql.parser;

import dev.spindle.sql.syntax.Node;

/**
 * Parts of a SELECT that only {@link Selection} can give a meaning, since they are about its other
 * items. Until then each is a call of a function that does not exist.
 */
final class Markers {
  /** The selected item at a place, from 1. */
  static final String ORDINAL = "the item at";

  /** The key of GROUP BY ALL or ORDER BY ALL. */
  static final Node ALL = Node.call("BY ALL");

  /** A star, and then the names that it leaves out. */
  static final String EXCEPT = "* EXCEPT";

  private Markers() {}

  static boolean is(String marker, Node node) {
    return node instanceof Node.Invocation call && call.name().equals(marker);
  }
}
