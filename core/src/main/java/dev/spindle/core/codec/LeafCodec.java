package dev.spindle.core.codec;

/** Encodes the instances of one class, with all that they hold. Thread-safe. */
public interface LeafCodec {
  /** The bytes must depend on the value alone. */
  void write(Object value, ByteOutput out);

  /** Reads exactly the bytes that {@link #write} wrote. */
  Object read(ByteInput in);
}
