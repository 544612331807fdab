package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import dev.spindle.core.codec.CodecSettings;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.settings.Settings;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.SparkConf;

/**
 * As {@code spark.serializer}, it has records rebuilt by Kryo's rules. A subclass may override
 * {@link #newKryo} to register serializers.
 */
public class KryoSerializer extends Serializer implements Serializable {
  private static final int INITIAL_BUFFER = 4096;

  private final SparkConf conf;

  public KryoSerializer(SparkConf conf) {
    this.conf = conf;
  }

  /** Returns a Kryo on which the configured registrators have run. */
  public Kryo newKryo() {
    return codecs(KryoSerializer.class, classLoader()).newKryo();
  }

  public Output newKryoOutput() {
    return new Output(INITIAL_BUFFER, -1);
  }

  /** Its bytes are in the engine's record encoding, which is not meant to be stored. */
  @Override
  public SerializerInstance newInstance() {
    Map<ClassLoader, Codecs> byLoader = new HashMap<>();
    Function<ClassLoader, Codecs> codecs =
        loader -> byLoader.computeIfAbsent(loader, key -> codecs(getClass(), key));
    ClassLoader own = classLoader();
    return new ArraySerializerInstance(
        own,
        value -> codecs.apply(own).toBytes(value),
        (bytes, loader) -> codecs.apply(loader).fromBytes(bytes));
  }

  private Codecs codecs(Class<?> serializer, ClassLoader loader) {
    return new Codecs(
        new Settings(conf.getAllAsJavaMap())
            .with(CodecSettings.SERIALIZER.key(), serializer.getName()),
        loader);
  }
}
