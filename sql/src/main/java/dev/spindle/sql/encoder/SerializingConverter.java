package dev.spindle.sql.encoder;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.spindle.api.context.ActiveContext;
import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import org.jspecify.annotations.Nullable;

/** Any objects, as the bytes that Kryo or Java's serialization makes of them. */
final class SerializingConverter extends Converter {
  private static final long serialVersionUID = 1;
  private static final int INITIAL_BUFFER = 256;

  private final boolean useKryo;

  /** Each task has its own copy of this object, so the lock is not contended. */
  private transient @Nullable Kryo kryo;

  SerializingConverter(Class<?> javaClass, boolean useKryo) {
    super(Type.BINARY, javaClass);
    this.useKryo = useKryo;
  }

  @Override
  Converter reading(Type actual, String path) {
    if (actual.kind() != Kind.BINARY) {
      throw cannotRead(actual, path);
    }
    return this;
  }

  @Override
  synchronized Object box(Object value) {
    if (!useKryo) {
      return JavaSerialization.serialize(value);
    }
    Output out = new Output(INITIAL_BUFFER, -1);
    kryo().writeClassAndObject(out, value);
    return out.toBytes();
  }

  @Override
  synchronized Object unbox(Object boxed) {
    return useKryo
        ? kryo().readClassAndObject(new Input((byte[]) boxed))
        : JavaSerialization.deserialize(
            (byte[]) boxed, Thread.currentThread().getContextClassLoader());
  }

  private Kryo kryo() {
    if (kryo == null) {
      RunningTask task = RunningTask.current();
      kryo =
          (task == null ? ActiveContext.get().orElseThrow().driver().codecs() : task.codecs())
              .newKryo();
    }
    return kryo;
  }
}
