package org.apache.spark.serializer;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Turns objects into bytes and back. */
public abstract class Serializer {
  private transient volatile @Nullable ClassLoader defaultClassLoader;

  public Serializer() {}

  public Option<ClassLoader> defaultClassLoader() {
    return Option.apply(defaultClassLoader);
  }

  /** Sets the loader that later instances find classes with, instead of the thread's. */
  public Serializer setDefaultClassLoader(ClassLoader classLoader) {
    defaultClassLoader = classLoader;
    return this;
  }

  public abstract SerializerInstance newInstance();

  ClassLoader classLoader() {
    return Objects.requireNonNullElse(
        defaultClassLoader, Thread.currentThread().getContextClassLoader());
  }
}
