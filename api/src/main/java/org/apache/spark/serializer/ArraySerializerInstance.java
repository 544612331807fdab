package org.apache.spark.serializer;

import dev.spindle.core.common.Unchecked;
import java.nio.ByteBuffer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Adapts a pair of functions on byte arrays. */
final class ArraySerializerInstance extends SerializerInstance {
  private final ClassLoader defaultLoader;
  private final Function<Object, byte[]> writer;
  private final BiFunction<byte[], ClassLoader, @Nullable Object> reader;

  ArraySerializerInstance(
      ClassLoader defaultLoader,
      Function<Object, byte[]> writer,
      BiFunction<byte[], ClassLoader, @Nullable Object> reader) {
    this.defaultLoader = defaultLoader;
    this.writer = writer;
    this.reader = reader;
  }

  @Override
  public <T> ByteBuffer serialize(T value, ClassTag<T> tag) {
    return ByteBuffer.wrap(writer.apply(value));
  }

  @Override
  public <T> T deserialize(ByteBuffer bytes, ClassTag<T> tag) {
    return deserialize(bytes, defaultLoader, tag);
  }

  @Override
  public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> tag) {
    byte[] array = new byte[bytes.remaining()];
    bytes.get(bytes.position(), array);
    return Unchecked.cast(reader.apply(array, loader));
  }
}
