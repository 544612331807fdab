package org.apache.spark.api.java;

import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** The superclass that compiled programs expect Java's RDDs to have. */
public abstract class AbstractJavaRDDLike<T, This extends JavaRDDLike<T, This>>
    implements JavaRDDLike<T, This> {
  public AbstractJavaRDDLike() {}

  /**
   * Element types are erased, so a missing tag stands for Object. It is made late, to keep Scala's
   * classes out of start-up.
   */
  static <T> ClassTag<T> orObject(@Nullable ClassTag<T> tag) {
    return tag != null ? tag : ClassTag.apply(Object.class);
  }
}
