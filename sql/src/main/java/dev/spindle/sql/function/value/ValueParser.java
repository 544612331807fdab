package dev.spindle.sql.function.value;

import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;

/** Reads values of one type from UTF-8 text. */
@FunctionalInterface
public interface ValueParser extends Serializable {
  /** Adds one value to a builder of the type's layout, or adds nothing and returns false. */
  boolean parse(byte[] data, int start, int length, VectorBuilder out);
}
