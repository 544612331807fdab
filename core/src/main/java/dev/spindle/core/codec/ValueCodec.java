package dev.spindle.core.codec;

import java.util.Arrays;

/** Encodes the instances of one class. Thread-safe. */
abstract class ValueCodec {
  /** What the encoder must do about an instance that it meets twice in one value. */
  enum Kind {
    /** Immutable and without parts, so it is written again. */
    VALUE,
    /** Mutable, and without parts that could lead back to it. */
    LEAF,
    /**
     * Created before its parts are read, and passed to {@link Decoder#created}, so they may refer
     * to it.
     */
    FILLED,
    /** Created from its parts, which must be complete by then. */
    ASSEMBLED,
    /** Written again, so that equal tuples have equal bytes, unless it is deeply nested. */
    TUPLE
  }

  interface Writer<T> {
    void write(T value, Encoder encoder, ByteOutput out);
  }

  interface Reader<T> {
    T read(Decoder decoder, ByteInput in);
  }

  final Kind kind;

  ValueCodec(Kind kind) {
    this.kind = kind;
  }

  /** May throw {@link Unsuited}. */
  abstract void write(Object value, Encoder encoder, ByteOutput out);

  abstract Object read(Decoder decoder, ByteInput in);

  static <T> ValueCodec of(Kind kind, Class<T> type, Writer<T> writer, Reader<T> reader) {
    return new ValueCodec(kind) {
      @Override
      void write(Object value, Encoder encoder, ByteOutput out) {
        writer.write(type.cast(value), encoder, out);
      }

      @Override
      Object read(Decoder decoder, ByteInput in) {
        return reader.read(decoder, in);
      }
    };
  }

  static void writeNumber(long number, ByteOutput out) {
    out.writeCompact(0, number);
  }

  static long readNumber(ByteInput in) {
    return in.readCompact(in.readByte());
  }

  static void writeInt(int number, ByteOutput out) {
    writeNumber(number, out);
  }

  static int readInt(ByteInput in) {
    return (int) readNumber(in);
  }

  static void writeBytes(byte[] bytes, int count, ByteOutput out) {
    writeNumber(count, out);
    out.write(bytes, 0, count);
  }

  static byte[] readBytes(ByteInput in) {
    int count = readInt(in);
    int offset = in.skip(count);
    return Arrays.copyOfRange(in.array(), offset, offset + count);
  }

  static String readText(ByteInput in) {
    return Scalars.readString(in.readByte(), in);
  }

  static void writeFloat(float number, ByteOutput out) {
    out.writeInt(Float.floatToIntBits(number));
  }

  static float readFloat(ByteInput in) {
    return Float.intBitsToFloat(in.readInt());
  }

  static void writeDouble(double number, ByteOutput out) {
    out.writeLong(Double.doubleToLongBits(number));
  }

  static double readDouble(ByteInput in) {
    return Double.longBitsToDouble(in.readLong());
  }
}
