package dev.spindle.sql.parser;

import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.Type;
import java.util.List;

/** What a {@code ?} in the text for Calcite stands for. */
sealed interface Slot {
  /** Kept as text until its sign is known. Alone in GROUP BY or ORDER BY, it is a position. */
  record Digits(String text) implements Slot {}

  record Value(Node node) implements Slot {}

  /** An interval of whole days that was written in shorter units, so makes a date a timestamp. */
  record Hours(Node node) implements Slot {}

  /** The type of a cast. */
  record Target(Type type) implements Slot {}

  /** The variables of a lambda. Its body is the next argument. */
  record Variables(List<String> names) implements Slot {}

  /** An alias where Calcite takes none. It names the item before it in a list. */
  record Label(List<String> names) implements Slot {}

  /** An operator that Calcite lacks. It stands between two of one that binds as tightly. */
  record Operator(String function) implements Slot {}

  /** Ends a GROUP BY that was written {@code WITH ROLLUP} or {@code WITH CUBE}. */
  record Sets(boolean cube) implements Slot {}
}
