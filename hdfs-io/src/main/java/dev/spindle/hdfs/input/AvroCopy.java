package dev.spindle.hdfs.input;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Copies Avro's wrappers and records. It goes by reflection, since they are of the application's
 * Avro, not the engine's.
 */
final class AvroCopy {
  private static final String WRAPPER = "org.apache.avro.mapred.AvroWrapper";
  private static final String CONTAINER = "org.apache.avro.generic.GenericContainer";
  private static final String SPECIFIC_RECORD = "org.apache.avro.specific.SpecificRecord";

  private AvroCopy() {}

  /** Returns null for other classes. {@code copyDatum} copies what a wrapper holds. */
  static RecordCopier.@Nullable Copy of(Class<?> type, UnaryOperator<@Nullable Object> copyDatum) {
    try {
      if (supertype(type, WRAPPER) != null) {
        Constructor<?> wrap = type.getConstructor(Object.class);
        Method datum = type.getMethod("datum");
        return wrapper -> wrap.newInstance(new Object[] {copyDatum.apply(datum.invoke(wrapper))});
      }
      Class<?> container = supertype(type, CONTAINER);
      return container == null ? null : ofContainer(type, container);
    } catch (ReflectiveOperationException e) {
      return null; // A subclass of another shape, which is copied field by field.
    }
  }

  private static RecordCopier.Copy ofContainer(Class<?> type, Class<?> container)
      throws ReflectiveOperationException {
    ClassLoader avro = container.getClassLoader();
    Object model =
        supertype(type, SPECIFIC_RECORD) != null
            ? avro.loadClass("org.apache.avro.specific.SpecificData")
                .getMethod("getForClass", Class.class)
                .invoke(null, type)
            : avro.loadClass("org.apache.avro.generic.GenericData").getMethod("get").invoke(null);
    Method schema = container.getMethod("getSchema");
    Method deepCopy = model.getClass().getMethod("deepCopy", schema.getReturnType(), Object.class);
    return datum -> deepCopy.invoke(model, schema.invoke(datum), datum);
  }

  private static @Nullable Class<?> supertype(@Nullable Class<?> type, String name) {
    if (type == null || type.getName().equals(name)) {
      return type;
    }
    for (Class<?> implemented : type.getInterfaces()) {
      Class<?> found = supertype(implemented, name);
      if (found != null) {
        return found;
      }
    }
    return supertype(type.getSuperclass(), name);
  }
}
