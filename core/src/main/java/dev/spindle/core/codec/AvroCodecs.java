package dev.spindle.core.codec;

import dev.spindle.core.common.Unchecked;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The two parts of Avro's generic records that serialize themselves, and so would send each record
 * to the {@link Fallback}. It goes by reflection, since they may be of the application's own Avro.
 */
final class AvroCodecs {
  private static final String SCHEMA = "org.apache.avro.Schema";
  private static final String UTF8 = "org.apache.avro.util.Utf8";

  private AvroCodecs() {}

  static @Nullable ValueCodec find(Class<?> type) {
    try {
      if (type.getName().startsWith(SCHEMA + "$")) {
        Class<?> schema = Class.forName(SCHEMA, false, type.getClassLoader());
        return schema.isAssignableFrom(type) ? new SchemaCodec(schema) : null;
      }
      return type.getName().equals(UTF8) ? new Utf8Codec(type) : null;
    } catch (ReflectiveOperationException e) {
      return null; // A release of another shape still serializes itself.
    }
  }

  private static RuntimeException rethrow(ReflectiveOperationException failure) {
    return Unchecked.rethrow(
        failure instanceof InvocationTargetException
            ? Objects.requireNonNull(failure.getCause())
            : failure);
  }

  /** Writes the schema's JSON, which is printed and parsed once for many records. */
  private static final class SchemaCodec extends ValueCodec {
    private final Constructor<?> newParser;
    private final Method parse;

    SchemaCodec(Class<?> schema) throws ReflectiveOperationException {
      super(Kind.LEAF);
      Class<?> parser = Class.forName(SCHEMA + "$Parser", false, schema.getClassLoader());
      newParser = parser.getConstructor();
      parse = parser.getMethod("parse", String.class);
    }

    @Override
    void write(Object value, Encoder encoder, ByteOutput out) {
      byte[] json = encoder.recentTexts().textOf(value);
      writeBytes(json, json.length, out);
    }

    @Override
    Object read(Decoder decoder, ByteInput in) {
      int length = readInt(in);
      return decoder.recentTexts().objectOf(in.array(), in.skip(length), length, this::parse);
    }

    private Object parse(String json) {
      try {
        return parse.invoke(newParser.newInstance(), json);
      } catch (ReflectiveOperationException e) {
        throw rethrow(e);
      }
    }
  }

  private static final class Utf8Codec extends ValueCodec {
    private final Constructor<?> create;
    private final Method bytes;
    private final Method length;

    Utf8Codec(Class<?> type) throws ReflectiveOperationException {
      super(Kind.LEAF);
      create = type.getConstructor(byte[].class);
      bytes = type.getMethod("getBytes");
      length = type.getMethod("getByteLength");
    }

    @Override
    void write(Object value, Encoder encoder, ByteOutput out) {
      try {
        writeBytes((byte[]) bytes.invoke(value), (Integer) length.invoke(value), out);
      } catch (ReflectiveOperationException e) {
        throw rethrow(e);
      }
    }

    @Override
    Object read(Decoder decoder, ByteInput in) {
      int count = readInt(in);
      int start = in.skip(count);
      try {
        return create.newInstance((Object) Arrays.copyOfRange(in.array(), start, start + count));
      } catch (ReflectiveOperationException e) {
        throw rethrow(e);
      }
    }
  }
}
