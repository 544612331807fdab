package dev.spindle.core.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.spindle.core.common.SpindleException;
import java.util.Deque;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** Lends Kryo instances for one value at a time. One that has thrown is dropped. Thread-safe. */
final class KryoPool {
  static {
    // Otherwise Kryo uses sun.misc.Unsafe, of which newer JDKs warn on every start.
    System.getProperties().putIfAbsent("kryo.unsafe", "false");
  }

  private final Codecs codecs;
  private final Deque<CompleteKryo> idle = new ConcurrentLinkedDeque<>();

  KryoPool(Codecs codecs) {
    this.codecs = codecs;
  }

  /** Returns the supertype, or verifying the caller's class would load Kryo. */
  Kryo newKryo() {
    return create();
  }

  private CompleteKryo create() {
    Kryo kryo = new CompleteKryo(codecs);
    for (String name : codecs.settings.get(CodecSettings.KRYO_CLASSES)) {
      kryo.register(Classes.load(name, codecs.loader));
    }
    if (CodecSettings.customizesKryo(codecs.settings)) {
      KryoCustomizer customizer =
          ServiceLoader.load(KryoCustomizer.class, Codecs.class.getClassLoader())
              .findFirst()
              .orElseThrow();
      try {
        kryo = customizer.customize(kryo, codecs.settings, codecs.loader);
      } catch (LinkageError e) {
        throw explain("set Kryo up", e);
      }
    }
    if (!(kryo instanceof CompleteKryo complete)) {
      throw new SpindleException(
          "The newKryo method of spark.serializer must return what super.newKryo() gave it.");
    }
    complete.setRegistrationRequired(false);
    complete.setAutoReset(true); // Or a value's bytes would depend on the values before it.
    return complete;
  }

  boolean hasUserSerializer(Class<?> type) {
    CompleteKryo kryo = borrow();
    boolean found = kryo.hasUserSerializer(type);
    idle.push(kryo);
    return found;
  }

  LeafCodec codecFor(Class<?> type) {
    return new LeafCodec() {
      @Override
      public void write(Object value, ByteOutput out) {
        KryoPool.this.write(value, type, out);
      }

      @Override
      public Object read(ByteInput in) {
        return KryoPool.this.read(type, in);
      }
    };
  }

  /**
   * @param type the value's class if the reader will know it
   */
  void write(Object value, @Nullable Class<?> type, ByteOutput out) {
    CompleteKryo kryo = borrow();
    Output buffer = new Output(128, -1);
    try {
      if (type == null) {
        kryo.writeClassAndObject(buffer, value);
      } else {
        kryo.writeObject(buffer, value, kryo.getSerializer(type));
      }
    } catch (KryoException | LinkageError e) {
      throw explain("serialize a value of " + value.getClass().getTypeName(), e);
    }
    idle.push(kryo);
    ValueCodec.writeBytes(buffer.getBuffer(), buffer.position(), out);
  }

  Object read(@Nullable Class<?> type, ByteInput in) {
    // A copy, because Kryo changes its input while it reads a string, and other threads may share
    // it.
    Input buffer = new Input(ValueCodec.readBytes(in));
    CompleteKryo kryo = borrow();
    Object value;
    try {
      value = type == null ? kryo.readClassAndObject(buffer) : kryo.readObject(buffer, type);
    } catch (KryoException | LinkageError e) {
      throw explain("deserialize a value" + (type == null ? "" : " of " + type.getTypeName()), e);
    }
    idle.push(kryo);
    return value;
  }

  private CompleteKryo borrow() {
    CompleteKryo kryo = idle.poll();
    return kryo != null ? kryo : create();
  }

  /** Kryo wraps whatever a serializer throws. */
  private static SpindleException explain(String action, Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof SpindleException explained) {
        return explained;
      } else if (cause instanceof StackOverflowError) {
        return JavaSerialization.tooDeep(action);
      } else if (cause instanceof LinkageError
          && message.replace('/', '.').contains("com.esotericsoftware.")) {
        return new SpindleException(
            "Cannot %s: the application uses a part of Kryo 4 that Kryo 5 lacks, %s. Compile it against com.esotericsoftware:kryo 5."
                .formatted(action, message),
            failure);
      } else if (cause instanceof ClassNotFoundException) {
        return Classes.missing(message, failure);
      }
    }
    return new SpindleException("Cannot " + action + ": " + failure, failure);
  }
}
