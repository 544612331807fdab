package dev.spindle.core.codec;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Arrays of the eight primitive types. */
final class PrimitiveArrayCodec extends ValueCodec {
  /** In the order of their tags. */
  private static final List<Class<?>> TYPES =
      List.of(
          boolean[].class,
          byte[].class,
          char[].class,
          short[].class,
          int[].class,
          long[].class,
          float[].class,
          double[].class);

  private static final int[] WIDTHS = {1, 1, 2, 2, 4, 8, 4, 8};
  private static final PrimitiveArrayCodec[] BY_TAG = new PrimitiveArrayCodec[WIDTHS.length];

  static {
    for (int i = 0; i < BY_TAG.length; i++) {
      BY_TAG[i] = new PrimitiveArrayCodec(StructuredTags.BOOLEANS + i, WIDTHS[i]);
    }
  }

  private final int tag;
  private final int width;

  private PrimitiveArrayCodec(int tag, int width) {
    super(Kind.LEAF);
    this.tag = tag;
    this.width = width;
  }

  /** Returns {@link StructuredTags#OBJECT} for any other class. */
  static int tagOf(Class<?> type) {
    int index = TYPES.indexOf(type);
    return index < 0 ? StructuredTags.OBJECT : StructuredTags.BOOLEANS + index;
  }

  static ValueCodec forTag(int tag) {
    return BY_TAG[tag - StructuredTags.BOOLEANS];
  }

  @Override
  void write(Object value, Encoder encoder, ByteOutput out) {
    int count = Array.getLength(value);
    writeNumber(count, out);
    int offset = out.claim((long) count * width);
    byte[] bytes = out.array();
    if (value instanceof byte[] array) {
      System.arraycopy(array, 0, bytes, offset, count);
    } else if (value instanceof double[] array) {
      for (int i = 0; i < count; i++) {
        Words.putLong(bytes, offset + 8 * i, Double.doubleToRawLongBits(array[i]));
      }
    } else if (value instanceof long[] array) {
      for (int i = 0; i < count; i++) {
        Words.putLong(bytes, offset + 8 * i, array[i]);
      }
    } else if (value instanceof int[] array) {
      for (int i = 0; i < count; i++) {
        Words.putInt(bytes, offset + 4 * i, array[i]);
      }
    } else {
      writeRare(value, view(bytes, offset, count));
    }
  }

  private static void writeRare(Object value, ByteBuffer target) {
    if (value instanceof float[] array) {
      target.asFloatBuffer().put(array);
    } else if (value instanceof char[] array) {
      target.asCharBuffer().put(array);
    } else if (value instanceof short[] array) {
      target.asShortBuffer().put(array);
    } else {
      for (boolean flag : (boolean[]) value) {
        target.put((byte) (flag ? 1 : 0));
      }
    }
  }

  @Override
  Object read(Decoder decoder, ByteInput in) {
    int count = readInt(in);
    int offset = in.skip(count * width);
    byte[] bytes = in.array();
    switch (tag) {
      case StructuredTags.BYTES -> {
        return Arrays.copyOfRange(bytes, offset, offset + count);
      }
      case StructuredTags.DOUBLES -> {
        double[] array = new double[count];
        for (int i = 0; i < count; i++) {
          array[i] = Double.longBitsToDouble(Words.getLong(bytes, offset + 8 * i));
        }
        return array;
      }
      case StructuredTags.LONGS -> {
        long[] array = new long[count];
        for (int i = 0; i < count; i++) {
          array[i] = Words.getLong(bytes, offset + 8 * i);
        }
        return array;
      }
      case StructuredTags.INTS -> {
        int[] array = new int[count];
        for (int i = 0; i < count; i++) {
          array[i] = Words.getInt(bytes, offset + 4 * i);
        }
        return array;
      }
      default -> {
        return readRare(count, view(bytes, offset, count));
      }
    }
  }

  private Object readRare(int count, ByteBuffer source) {
    Object value =
        Array.newInstance(TYPES.get(tag - StructuredTags.BOOLEANS).getComponentType(), count);
    if (value instanceof float[] array) {
      source.asFloatBuffer().get(array);
    } else if (value instanceof char[] array) {
      source.asCharBuffer().get(array);
    } else if (value instanceof short[] array) {
      source.asShortBuffer().get(array);
    } else {
      boolean[] flags = (boolean[]) value;
      for (int i = 0; i < count; i++) {
        flags[i] = source.get() != 0;
      }
    }
    return value;
  }

  private ByteBuffer view(byte[] bytes, int offset, int count) {
    return ByteBuffer.wrap(bytes, offset, count * width).order(ByteOrder.LITTLE_ENDIAN);
  }
}
