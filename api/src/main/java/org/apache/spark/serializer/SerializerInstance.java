package org.apache.spark.serializer;

import java.nio.ByteBuffer;
import scala.reflect.ClassTag;

/** Serializes single objects, on one thread at a time. */
public abstract class SerializerInstance {
  public SerializerInstance() {}

  public abstract <T> ByteBuffer serialize(T value, ClassTag<T> tag);

  public abstract <T> T deserialize(ByteBuffer bytes, ClassTag<T> tag);

  public abstract <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> tag);
}
