package dev.spindle.core.codec;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.OutputStream;
import java.lang.invoke.SerializedLambda;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes a standard stream or a compact one. In a compact stream a class is a name and a
 * fingerprint, which saves the reader from parsing its fields. JDK classes are still described in
 * full, because the two ends may run different JDKs.
 */
final class ObjectWriter extends ObjectOutputStream {
  static final short COMPACT_VERSION = 0x5301;

  static final ClassValue<Long> FINGERPRINTS =
      new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> type) {
          ObjectStreamClass descriptor = ObjectStreamClass.lookupAny(type);
          StringBuilder layout = new StringBuilder().append(descriptor.getSerialVersionUID());
          for (ObjectStreamField field : descriptor.getFields()) {
            layout.append(' ').append(field.getTypeCode()).append(field.getName());
          }
          return Classes.hash(layout.toString());
        }
      };

  private final boolean compact;
  private final @Nullable UnaryOperator<Object> replace;

  private ObjectWriter(OutputStream out, boolean compact, @Nullable UnaryOperator<Object> replace)
      throws IOException {
    super(out);
    this.compact = compact;
    this.replace = replace;
    enableReplaceObject(replace != null);
  }

  static byte[] toBytes(
      @Nullable Object value, boolean compact, @Nullable UnaryOperator<Object> replace)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    ObjectWriter writer = new ObjectWriter(bytes, compact, replace);
    writer.writeObject(value);
    writer.flush();
    byte[] stream = bytes.toByteArray();
    if (compact) { // The superclass writes its header before this class has any state.
      ByteBuffer.wrap(stream).putShort(Short.BYTES, COMPACT_VERSION);
    }
    return stream;
  }

  @Override
  protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
    Class<?> type = descriptor.forClass();
    boolean byName = compact && (type == SerializedLambda.class || !Classes.isFromJdk(type));
    if (compact) {
      writeBoolean(byName);
    }
    if (byName) {
      writeUTF(type.getName());
      writeLong(FINGERPRINTS.get(type));
    } else {
      super.writeClassDescriptor(descriptor);
    }
  }

  @Override
  protected Object replaceObject(Object object) {
    return replace == null ? object : replace.apply(object);
  }
}
