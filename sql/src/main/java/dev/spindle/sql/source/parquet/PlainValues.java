package dev.spindle.sql.source.parquet;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Values in the plain encoding, as their physical type has them: integers, booleans and INT96 (as
 * microseconds) in longs, floats in doubles, and bytes as views of the page.
 */
final class PlainValues implements ValueStream {
  /** INT96 is the nanosecond of the day, and then the Julian day. */
  static final int JULIAN_DAY_OF_EPOCH = 2_440_588;

  static final long NANOS_PER_MICRO = 1000;

  private static final int INT96_BYTES = Long.BYTES + Integer.BYTES;

  private final PrimitiveType type;
  private final byte[] data;
  private final int end;
  private int position;

  /** Booleans take a bit each, so they are counted from {@link #position}, which stays. */
  private int booleansRead;

  PlainValues(PrimitiveType type, byte[] data, int start, int end) {
    this.type = type;
    this.data = data;
    this.end = end;
    position = start;
  }

  static boolean holdsBytes(PrimitiveType type) {
    return type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
        || type.getPrimitiveTypeName() == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
  }

  /** The bytes of a value, or of its length for BINARY. */
  static int width(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> 0;
      case INT32, FLOAT, BINARY -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> INT96_BYTES;
      case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength();
    };
  }

  /** Copies values of any of the rarer encodings into the plain one. */
  static ByteOutput transcode(ValuesReader reader, PrimitiveType type, int count) {
    ByteOutput out = new ByteOutput(count * width(type));
    PrimitiveTypeName name = type.getPrimitiveTypeName();
    for (int index = 0; index < count; index++) {
      switch (name) {
        case BOOLEAN -> PlainEncoder.writeBoolean(reader.readBoolean() ? 1 : 0, index, out);
        case INT32 -> out.writeInt(reader.readInteger());
        case INT64 -> out.writeLong(reader.readLong());
        case FLOAT -> out.writeInt(Float.floatToRawIntBits(reader.readFloat()));
        case DOUBLE -> out.writeLong(Double.doubleToRawLongBits(reader.readDouble()));
        case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
          Binary value = reader.readBytes();
          if (name == PrimitiveTypeName.BINARY) {
            out.writeInt(value.length());
          }
          out.write(value.getBytesUnsafe(), 0, value.length());
        }
      }
    }
    return out;
  }

  @Override
  public void skip(int count) {
    if (type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY) {
      for (int index = 0; index < count; index++) {
        position += Integer.BYTES + Words.getInt(data, position);
      }
    } else {
      booleansRead += count;
      position += count * width(type);
    }
  }

  @Override
  public Vector read(int count) {
    Objects.checkFromIndexSize(position, (long) count * width(type), end);
    if (type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY) {
      return varying(count);
    }
    Vector values =
        switch (type.getPrimitiveTypeName()) {
          case BOOLEAN -> booleans(count);
          case INT32 -> ints(count);
          case INT64 -> longs(count);
          case INT96 -> timestamps(count);
          case FLOAT -> floats(count);
          case DOUBLE -> doubles(count);
          case BINARY, FIXED_LEN_BYTE_ARRAY -> fixed(count);
        };
    skip(count);
    return values;
  }

  private Vector booleans(int count) {
    long[] values = new long[count];
    for (int index = 0; index < count; index++) {
      int bit = booleansRead + index;
      values[index] = ((long) data[position + (bit >>> 3)] >>> (bit & 7)) & 1;
    }
    return new LongVector(values, null);
  }

  private Vector ints(int count) {
    long[] values = new long[count];
    for (int index = 0; index < count; index++) {
      values[index] = Words.getInt(data, position + index * Integer.BYTES);
    }
    return new LongVector(values, null);
  }

  private Vector longs(int count) {
    long[] values = new long[count];
    remaining().asLongBuffer().get(values);
    return new LongVector(values, null);
  }

  private Vector timestamps(int count) {
    long[] values = new long[count];
    for (int index = 0; index < count; index++) {
      int at = position + index * INT96_BYTES;
      long day = (long) Words.getInt(data, at + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
      values[index] = day * Dates.DAY + Words.getLong(data, at) / NANOS_PER_MICRO;
    }
    return new LongVector(values, null);
  }

  private Vector floats(int count) {
    double[] values = new double[count];
    for (int index = 0; index < count; index++) {
      values[index] = Float.intBitsToFloat(Words.getInt(data, position + index * Float.BYTES));
    }
    return new DoubleVector(values, null);
  }

  private Vector doubles(int count) {
    double[] values = new double[count];
    remaining().asDoubleBuffer().get(values);
    return new DoubleVector(values, null);
  }

  private Vector fixed(int count) {
    int length = type.getTypeLength();
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int index = 0; index < count; index++) {
      starts[index] = position + index * length;
      lengths[index] = length;
    }
    return new BytesVector(data, starts, lengths, null);
  }

  private Vector varying(int count) {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    int at = position;
    for (int index = 0; index < count; index++) {
      int length = Words.getInt(data, at);
      at += Integer.BYTES;
      starts[index] = Objects.checkFromIndexSize(at, length, end);
      lengths[index] = length;
      at += length;
    }
    position = at;
    return new BytesVector(data, starts, lengths, null);
  }

  private ByteBuffer remaining() {
    return ByteBuffer.wrap(data, position, end - position).order(ByteOrder.LITTLE_ENDIAN);
  }
}
