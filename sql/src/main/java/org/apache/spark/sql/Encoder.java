package org.apache.spark.sql;

import java.io.Serializable;
import org.apache.spark.sql.types.StructType;
import scala.reflect.ClassTag;

/** Turns objects into rows and back. See {@code Encoders}. */
public interface Encoder<T> extends Serializable {
  StructType schema();

  ClassTag<T> clsTag();
}
