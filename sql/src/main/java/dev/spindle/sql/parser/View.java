package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Relation;

/** A temporary view. */
public interface View {
  /** Its rows as of now. */
  Relation rows();

  /** Its rows when they were last asked for, which is how the cache would know them. */
  default Relation lastRows() {
    return rows();
  }

  /** Whether it follows that view, directly or through others. */
  default boolean reads(View other) {
    return false;
  }
}
