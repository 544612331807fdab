package dev.spindle.core.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link ObjectWriter} wrote. A missing class fails at once, because the superclass
 * would go on and report a failed cast of a lambda instead.
 */
final class ObjectReader extends ObjectInputStream {
  private static final Map<String, Class<?>> PRIMITIVES =
      Map.of(
          "boolean",
          boolean.class,
          "byte",
          byte.class,
          "char",
          char.class,
          "short",
          short.class,
          "int",
          int.class,
          "long",
          long.class,
          "float",
          float.class,
          "double",
          double.class,
          "void",
          void.class);

  private final ClassLoader loader;
  private final @Nullable UnaryOperator<Object> resolve;

  /** Has no initializer, which would undo what the superclass's constructor reads into it. */
  private boolean compact;

  ObjectReader(InputStream in, ClassLoader loader, @Nullable UnaryOperator<Object> resolve)
      throws IOException {
    super(in);
    this.loader = loader;
    this.resolve = resolve;
    enableResolveObject(resolve != null);
  }

  @Override
  protected void readStreamHeader() throws IOException {
    short magic = readShort();
    short version = readShort();
    compact = version == ObjectWriter.COMPACT_VERSION;
    if (magic != STREAM_MAGIC || !(compact || version == STREAM_VERSION)) {
      throw new StreamCorruptedException("the bytes are not a serialized Java object");
    }
  }

  @Override
  protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
    if (!compact || !readBoolean()) {
      return super.readClassDescriptor();
    }
    Class<?> type = Classes.load(readUTF(), loader);
    if (readLong() != ObjectWriter.FINGERPRINTS.get(type)) {
      throw Classes.differs(type.getName());
    }
    return ObjectStreamClass.lookupAny(type);
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass descriptor) {
    Class<?> known = descriptor.forClass();
    if (known == null) {
      known = PRIMITIVES.get(descriptor.getName());
    }
    return known != null ? known : Classes.load(descriptor.getName(), loader);
  }

  @Override
  @SuppressWarnings("deprecation") // The stream needs the class before it has an instance.
  protected Class<?> resolveProxyClass(String[] interfaceNames) {
    Class<?>[] interfaces = new Class<?>[interfaceNames.length];
    ClassLoader owner = loader;
    for (int i = 0; i < interfaces.length; i++) {
      interfaces[i] = Classes.load(interfaceNames[i], loader);
      if (!Modifier.isPublic(interfaces[i].getModifiers())) {
        owner = interfaces[i].getClassLoader();
      }
    }
    return Proxy.getProxyClass(owner, interfaces);
  }

  @Override
  protected Object resolveObject(Object object) {
    return resolve == null ? object : resolve.apply(object);
  }
}
