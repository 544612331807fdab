package dev.spindle.sql.function.value;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.vector.Vector;
import java.io.Serializable;

/** Writes values of one type as UTF-8 text. */
@FunctionalInterface
public interface ValueFormatter extends Serializable {
  /** The value is not null. */
  void write(Vector values, int row, ByteOutput out);
}
