package dev.spindle.core.codec;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Java serialization for closures, splits and exceptions, with errors that a user can act on. */
public final class JavaSerialization {
  static final String LAMBDA_REMEDY =
      "Give the lambda a type that extends Serializable, or cast it to (Type & Serializable).";

  private JavaSerialization() {}

  /**
   * Returns a standard stream, which any {@link ObjectInputStream} reads.
   *
   * @throws NotSerializableFailure if the value holds an object that is not serializable
   */
  public static byte[] serialize(@Nullable Object value) {
    String what = value == null ? "null" : "an instance of " + value.getClass().getTypeName();
    return serialize(value, what, false, null);
  }

  /**
   * Returns a compact stream, which only {@link #deserialize} reads and which must not be stored.
   *
   * @param what names the value in errors, such as "the function given to map at App.java:12"
   * @param replace is offered each object and returns the one to write in its place
   */
  public static byte[] serialize(
      @Nullable Object value, String what, UnaryOperator<Object> replace) {
    return serialize(value, what, true, replace);
  }

  /** Throws {@link NotSerializableFailure} if {@code closure} cannot be serialized. */
  public static void checkSerializable(@Nullable Object closure, String what) {
    serialize(closure, what, true, null);
  }

  private static byte[] serialize(
      @Nullable Object value,
      String what,
      boolean compact,
      @Nullable UnaryOperator<Object> replace) {
    try {
      return ObjectWriter.toBytes(value, compact, replace);
    } catch (NotSerializableException e) {
      throw explain(value, what, replace == null ? UnaryOperator.identity() : replace, e);
    } catch (IOException e) {
      throw new SpindleException("Cannot serialize " + what + ": " + e, e);
    } catch (StackOverflowError e) {
      throw tooDeep("serialize " + what);
    }
  }

  static SpindleException tooDeep(String action) {
    return new SpindleException(
        "Cannot "
            + action
            + ": its objects are nested too deeply for the thread's stack."
            + " Keep long chains in a list or an array, or raise -Xss.");
  }

  private static NotSerializableFailure explain(
      @Nullable Object value,
      String what,
      UnaryOperator<Object> replace,
      NotSerializableException cause) {
    FieldPath path = FieldPath.find(value, replace, object -> !(object instanceof Serializable));
    if (path == null) { // A writeObject method threw the exception itself.
      return new NotSerializableFailure("Cannot serialize " + what + ": " + cause, cause);
    }
    return new NotSerializableFailure(
        "Cannot serialize %s: %s is not Serializable.%s\n%s"
            .formatted(what, path.targetName(), path.describe(), remedy(path)),
        cause);
  }

  private static String remedy(FieldPath path) {
    if (path.endsAtEnclosingInstance()) {
      return "Copy the fields that the function needs into local variables, or make it a static"
          + " nested class, so that it leaves the enclosing object behind.";
    }
    if (path.targetName().endsWith("Context") && path.targetName().startsWith("org.apache.")) {
      return "A context cannot travel to a task. Use it outside the function, and pass data in with a join or a broadcast.";
    }
    if (path.target().getClass().isHidden()) {
      return LAMBDA_REMEDY;
    }
    return "Make that class Serializable, mark the field that holds it transient, or create the"
        + " object inside the function (once for each partition with mapPartitions).";
  }

  /** Reads what either {@code serialize} method wrote, finding classes with {@code loader}. */
  public static Object deserialize(byte[] bytes, ClassLoader loader) {
    return read(bytes, 0, bytes.length, loader, null);
  }

  /** Also offers each object to {@code resolve}, which returns the one to use in its place. */
  public static Object deserialize(
      byte[] bytes, ClassLoader loader, UnaryOperator<Object> resolve) {
    return read(bytes, 0, bytes.length, loader, resolve);
  }

  static Object read(
      byte[] bytes,
      int offset,
      int length,
      ClassLoader loader,
      @Nullable UnaryOperator<Object> resolve) {
    try {
      return new ObjectReader(new ArrayStream(bytes, offset, length), loader, resolve).readObject();
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw Classes.missing(String.valueOf(e.getMessage()), e);
    } catch (StackOverflowError e) {
      throw tooDeep("deserialize a value");
    } catch (ClassCastException e) {
      // Missing classes, the other cause of this message, are reported before it can come up.
      if (String.valueOf(e.getMessage()).contains(SerializedLambda.class.getName())) {
        throw new SpindleException(
            "Cannot deserialize a lambda that is kept in a field of an object that it captures."
                + " Mark that field transient, or use a class instead of the lambda. "
                + e.getMessage(),
            e);
      }
      throw e;
    } catch (IOException e) {
      throw new SpindleException(
          "Cannot deserialize an object: "
              + e
              + (e.getCause() == null ? "" : ", caused by " + e.getCause()),
          e);
    }
  }
}
