package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;

/** Named in {@code spark.kryo.registrator}, to give classes serializers of their own. */
public interface KryoRegistrator {
  /** Is called for each new Kryo, and must do the same every time. */
  void registerClasses(Kryo kryo);
}
