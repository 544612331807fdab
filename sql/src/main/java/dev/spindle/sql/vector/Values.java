package dev.spindle.sql.vector;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.type.Layout;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The order, size and bytes of boxed values, as {@link Layout} describes them. */
public final class Values {
  static final int BIG_INTEGER_BYTES = 80;

  private static final int HEADER_BYTES = 16;
  private static final int NULL = 0;
  private static final int DOUBLE = 1;
  private static final int BYTES = 2;
  private static final int WIDE = 3;
  private static final int NESTED = 4;
  private static final int FIRST_LONG = 5;

  private Values() {}

  /** Orders two values of one type as {@link Vector#compare} does, with null first. */
  public static int compare(@Nullable Object first, @Nullable Object second) {
    if (first == null || second == null) {
      return Boolean.compare(first != null, second != null);
    } else if (first instanceof Long number) {
      return number.compareTo((Long) second);
    } else if (first instanceof Double number) {
      return Long.compare(DoubleVector.ordinal(number), DoubleVector.ordinal((Double) second));
    } else if (first instanceof byte[] bytes) {
      return Arrays.compareUnsigned(bytes, (byte[]) second);
    } else if (first instanceof BigInteger number) {
      return number.compareTo((BigInteger) second);
    }
    return Arrays.compare((Object[]) first, (Object[]) second, Values::compare);
  }

  /** Roughly what a value takes on the heap. */
  public static long bytes(@Nullable Object value) {
    if (value instanceof Object[] parts) {
      long total = HEADER_BYTES + (long) Integer.BYTES * parts.length;
      for (Object part : parts) {
        total += bytes(part);
      }
      return total;
    } else if (value instanceof byte[] bytes) {
      return HEADER_BYTES + Long.BYTES + (long) bytes.length;
    } else if (value instanceof BigInteger) {
      return BIG_INTEGER_BYTES;
    }
    return value == null ? 0 : HEADER_BYTES + Long.BYTES;
  }

  /** Writes bytes that are the same exactly for values that compare as equal. */
  public static void writeKey(@Nullable Object value, ByteOutput out) {
    write(value, true, out);
  }

  public static void write(@Nullable Object value, ByteOutput out) {
    write(value, false, out);
  }

  public static @Nullable Object read(ByteInput in) {
    int tag = in.readByte();
    return switch (tag) {
      case NULL -> null;
      case DOUBLE -> Double.longBitsToDouble(in.readLong());
      case BYTES -> readBytes(in);
      case WIDE -> new BigInteger(readBytes(in));
      case NESTED -> {
        @Nullable Object[] parts = new Object[readLength(in)];
        for (int i = 0; i < parts.length; i++) {
          parts[i] = read(in);
        }
        yield parts;
      }
      default -> in.readCompact(tag - FIRST_LONG);
    };
  }

  private static void write(@Nullable Object value, boolean asKey, ByteOutput out) {
    if (value == null) {
      out.writeByte(NULL);
    } else if (value instanceof Long number) {
      out.writeCompact(FIRST_LONG, number);
    } else if (value instanceof Double number) {
      out.writeByte(DOUBLE);
      out.writeLong(Double.doubleToLongBits(asKey ? number + 0.0 : number));
    } else if (value instanceof byte[] bytes) {
      writeBytes(BYTES, bytes, out);
    } else if (value instanceof BigInteger number) {
      writeBytes(WIDE, number.toByteArray(), out);
    } else {
      Object[] parts = (Object[]) value;
      out.writeByte(NESTED);
      out.writeCompact(0, parts.length);
      for (Object part : parts) {
        write(part, asKey, out);
      }
    }
  }

  private static void writeBytes(int tag, byte[] bytes, ByteOutput out) {
    out.writeByte(tag);
    out.writeCompact(0, bytes.length);
    out.write(bytes, 0, bytes.length);
  }

  private static byte[] readBytes(ByteInput in) {
    int length = readLength(in);
    int start = in.skip(length);
    return Arrays.copyOfRange(in.array(), start, start + length);
  }

  private static int readLength(ByteInput in) {
    return (int) in.readCompact(in.readByte());
  }
}
