package org.apache.spark.serializer;

import dev.spindle.core.codec.JavaSerialization;
import java.io.Externalizable;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import org.apache.spark.SparkConf;

/** Java serialization. As {@code spark.serializer}, it has records rebuilt by Java's rules. */
public class JavaSerializer extends Serializer implements Externalizable {
  public JavaSerializer() {}

  public JavaSerializer(SparkConf conf) {}

  @Override
  public SerializerInstance newInstance() {
    return new ArraySerializerInstance(
        classLoader(), JavaSerialization::serialize, JavaSerialization::deserialize);
  }

  @Override
  public void writeExternal(ObjectOutput out) {}

  @Override
  public void readExternal(ObjectInput in) {}
}
