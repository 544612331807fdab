package dev.spindle.core.codec;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Arrays of one reference type. */
final class ObjectArrayCodec extends ValueCodec {
  private final Class<?> componentType;

  ObjectArrayCodec(Class<?> componentType) {
    super(Kind.FILLED);
    this.componentType = componentType;
  }

  @Override
  void write(Object value, Encoder encoder, ByteOutput out) {
    Object[] array = (Object[]) value;
    writeNumber(array.length, out);
    for (Object element : array) {
      encoder.writePart(element, out);
    }
  }

  @Override
  Object read(Decoder decoder, ByteInput in) {
    @Nullable Object[] array =
        decoder.created((Object[]) Array.newInstance(componentType, readInt(in)));
    for (int i = 0; i < array.length; i++) {
      array[i] = decoder.readPart(in);
    }
    return array;
  }
}
