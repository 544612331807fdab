package dev.spindle.core.cluster;

import java.io.Serializable;

/** Something that a task noticed and that a number alone cannot tell. */
public record TaskNote(Kind kind, String subject, long amount) implements Serializable {
  /** Event logs store these names, so they never change. */
  public enum Kind {
    /** A key, as text, and its estimated share in percent of the records that the task fetched. */
    HOT_KEY,
    /** A class, and how many of its values were written by Java serialization or Kryo. */
    SLOW_CLASS
  }
}
