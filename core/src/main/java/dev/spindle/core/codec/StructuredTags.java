package dev.spindle.core.codec;

/** The {@link Tags} of values that are not scalars, and what follows each. */
final class StructuredTags {
  /** The elements. Tuples of 3 to 5 take the next tags. */
  static final int TUPLE2 = Tags.FIRST_STRUCTURED;

  static final int TUPLE3 = TUPLE2 + 1;
  static final int TUPLE4 = TUPLE2 + 2;
  static final int TUPLE5 = TUPLE2 + 3;

  /** A count, then the elements at their full width. */
  static final int BOOLEANS = 36;

  static final int BYTES = 37;
  static final int CHARS = 38;
  static final int SHORTS = 39;
  static final int INTS = 40;
  static final int LONGS = 41;
  static final int FLOATS = 42;
  static final int DOUBLES = 43;

  /** The 8-byte hash of a class, then what that class's codec writes. */
  static final int OBJECT = 44;

  /** A whole value that contains references. */
  static final int GRAPH = 45;

  /** The offset, within the whole value, at which the same object was first written. */
  static final int REFERENCE = 46;

  /** A count of bytes, then a whole value as a Java serialization stream. */
  static final int JAVA = 47;

  /** A count of bytes, then a whole value as Kryo wrote it. */
  static final int KRYO = 48;

  /** Like {@link #GRAPH}, where some reference leads to an object that is still being read. */
  static final int CYCLIC_GRAPH = 49;

  private StructuredTags() {}
}
