package org.apache.spark.api.java;

import scala.reflect.ClassTag;

/** The part of Scala's companion object that {@link JavaSparkContext} does not offer itself. */
public final class JavaSparkContext$ {
  public static final JavaSparkContext$ MODULE$ = new JavaSparkContext$();

  private JavaSparkContext$() {}

  /** Returns a tag for any type, which Java programs pass to methods that ask for one. */
  public <T> ClassTag<T> fakeClassTag() {
    return ClassTag.apply(Object.class);
  }
}
