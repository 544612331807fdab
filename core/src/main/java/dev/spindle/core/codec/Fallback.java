package dev.spindle.core.codec;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Writes the whole of a value that does not suit the codecs: by Java serialization if all of it is
 * serializable, and else by Kryo. Each hands the objects that it cannot write to the other, as
 * embedded values. Thread-safe.
 */
final class Fallback {
  /** Stands in a Java serialization stream for an object that was encoded another way. */
  private static final class Embedded implements Serializable {
    final byte[] bytes;

    Embedded(byte[] bytes) {
      this.bytes = bytes;
    }
  }

  private final Codecs codecs;

  /** The objects that Kryo has handed over on this thread and that are not finished. */
  @SuppressWarnings(
      "ThreadLocalUsage") // Each Codecs has its own, since one may call another's Kryo.
  private final ThreadLocal<Set<Object>> handedOver = new ThreadLocal<>();

  Fallback(Codecs codecs) {
    this.codecs = codecs;
  }

  void write(Object value, ByteOutput out) {
    int start = out.size();
    boolean written = false;
    try {
      try {
        writeJava(value, false, out);
      } catch (Unsuited e) {
        out.writeByte(StructuredTags.KRYO);
        codecs.kryos().write(value, null, out);
      }
      written = true;
    } catch (NotSerializableFailure e) {
      throw withPath(value, e);
    } catch (StackOverflowError e) {
      throw JavaSerialization.tooDeep("serialize " + describe(value));
    } finally {
      if (!written) {
        out.truncate(start);
      }
    }
  }

  Object read(int tag, ByteInput in) {
    if (tag == StructuredTags.KRYO) {
      return codecs.kryos().read(null, in);
    }
    if (tag != StructuredTags.JAVA) {
      throw new IllegalStateException("Not the tag of a value: " + tag);
    }
    int length = ValueCodec.readInt(in);
    return JavaSerialization.read(
        in.array(), in.skip(length), length, codecs.loader, this::resolve);
  }

  /**
   * Encodes an object for Kryo, which would lose some of it, in the form of {@link Codecs#toBytes}.
   */
  byte[] takeFromKryo(Object value) {
    Set<Object> open = handedOver.get();
    if (open == null) {
      open = Collections.newSetFromMap(new IdentityHashMap<>());
      handedOver.set(open);
    }
    if (!open.add(value)) {
      throw new SpindleException(
          "Cannot serialize a cycle that runs through both a "
              + value.getClass().getName()
              + " and an object that only Kryo can write. Make all classes in the cycle Serializable,"
              + " or mark the field that closes it transient.");
    }
    try {
      Encoder encoder = codecs.newEncoder();
      ByteOutput out = new ByteOutput(64);
      if (!encoder.tryWriteWithCodecs(value, out)) {
        writeJava(value, true, out);
      }
      return Codecs.withClassTable(encoder, out);
    } finally {
      open.remove(value);
    }
  }

  /**
   * Unless told to {@code embedAll}, throws {@link Unsuited} at an object that is not serializable.
   */
  private void writeJava(Object value, boolean embedAll, ByteOutput out) {
    byte[] bytes;
    try {
      bytes =
          ObjectWriter.toBytes(value, true, object -> replace(object, embedAll && object != value));
    } catch (NotSerializableException e) {
      throw new NotSerializableFailure("Cannot serialize " + describe(value) + ": " + e, e);
    } catch (IOException e) {
      throw new SpindleException("Cannot serialize " + describe(value) + ": " + e, e);
    }
    out.writeByte(StructuredTags.JAVA);
    ValueCodec.writeBytes(bytes, bytes.length, out);
  }

  private Object replace(Object object, boolean embedAll) {
    if (object instanceof String || object instanceof Embedded) {
      return object;
    }
    ClassEntry entry = codecs.registry.entryFor(object.getClass());
    if (entry.suitsJava()) {
      return object;
    }
    if (entry.foreign() || embedAll) {
      return new Embedded(codecs.toBytes(object));
    }
    throw new Unsuited();
  }

  private Object resolve(Object object) {
    return object instanceof Embedded embedded
        ? Unchecked.cast(codecs.fromBytes(embedded.bytes))
        : object;
  }

  private NotSerializableFailure withPath(Object value, NotSerializableFailure failure) {
    FieldPath path =
        FieldPath.find(
            value,
            object -> codecs.registry.entryFor(object.getClass()).foreign() ? "" : object,
            object ->
                !(object instanceof Serializable)
                    && codecs.registry.entryFor(object.getClass()).codec() == null);
    return path == null ? failure : refusal(describe(value), path);
  }

  static NotSerializableFailure refusal(String what, FieldPath path) {
    String remedy;
    if (path.target() instanceof Collection<?> || path.target() instanceof Map<?, ?>) {
      remedy = "Copy it into a collection of its own, such as an ArrayList or a HashMap.";
    } else if (path.target().getClass().isHidden()) {
      remedy = JavaSerialization.LAMBDA_REMEDY;
    } else {
      remedy =
          "Mark the field that holds it transient, or register a Kryo serializer for it with spark.kryo.registrator.";
    }
    return new NotSerializableFailure(
        "Cannot serialize %s: %s is not Serializable, and its fields cannot be copied.%s\n%s"
            .formatted(what, path.targetName(), path.describe(), remedy),
        new NotSerializableException(path.target().getClass().getName()));
  }

  private static String describe(Object value) {
    return "a value of " + value.getClass().getTypeName();
  }
}
