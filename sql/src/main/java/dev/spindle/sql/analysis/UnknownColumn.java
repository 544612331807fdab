package dev.spindle.sql.analysis;

import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.syntax.Identifiers;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.List;
import java.util.stream.Collectors;

/** A name leads to no column, unless perhaps to one that an earlier step has dropped. */
public final class UnknownColumn extends AnalysisFailure {
  private static final long serialVersionUID = 1;
  private static final int MAX_LISTED = 20;

  UnknownColumn(String message) {
    super(message);
  }

  public static UnknownColumn of(String name, List<String> known) {
    String last = name.substring(name.lastIndexOf('.') + 1);
    String hint =
        known.stream().anyMatch(name::equalsIgnoreCase) && name.contains(".")
            ? " Put a name that has dots in backticks: " + Identifiers.quote(name) + "."
            : Names.suggestion(last, known);
    String listed =
        known.stream().limit(MAX_LISTED).collect(Collectors.joining(", "))
            + (known.size() > MAX_LISTED ? " and " + (known.size() - MAX_LISTED) + " more" : "");
    return new UnknownColumn(
        "There is no column `"
            + name
            + "`."
            + hint
            + (known.isEmpty() ? "" : " The columns are " + listed + "."));
  }
}
