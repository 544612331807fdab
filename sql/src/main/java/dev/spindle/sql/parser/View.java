package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Relation;
import java.util.Set;

/** A temporary view. */
public interface View {
  /** Its rows as of now. */
  Relation rows();

  /** Its rows when they were last asked for, which is how the cache would know them. */
  default Relation lastRows() {
    return rows();
  }

  /** The views that it follows as of now, directly or through others. */
  default Set<View> sources() {
    return Set.of();
  }

  /** Whether its query, or that of a view in it, names files. */
  default boolean listsFiles() {
    return false;
  }
}
