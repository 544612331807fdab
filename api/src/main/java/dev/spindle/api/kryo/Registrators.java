package dev.spindle.api.kryo;

import com.esotericsoftware.kryo.Kryo;
import dev.spindle.core.codec.CodecSettings;
import dev.spindle.core.codec.KryoCustomizer;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.Settings;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.KryoSerializer;

/** Applies the application's registrators, or its subclass of {@link KryoSerializer}. */
public final class Registrators implements KryoCustomizer {
  @Override
  public Kryo customize(Kryo kryo, Settings settings, ClassLoader loader) {
    String serializer = settings.get(CodecSettings.SERIALIZER).strip();
    if (!serializer.equals(JavaSerializer.class.getName())
        && !serializer.equals(KryoSerializer.class.getName())) {
      // Its call of super.newKryo() comes back here for the registrators.
      KryoSerializer subclass =
          create(CodecSettings.SERIALIZER, serializer, KryoSerializer.class, settings, loader);
      subclass.setDefaultClassLoader(loader);
      return subclass.newKryo();
    }
    for (String name : settings.get(CodecSettings.KRYO_REGISTRATORS)) {
      create(CodecSettings.KRYO_REGISTRATORS, name, KryoRegistrator.class, settings, loader)
          .registerClasses(kryo);
    }
    return kryo;
  }

  private static <T> T create(
      Setting<?> setting, String name, Class<T> expected, Settings settings, ClassLoader loader) {
    String subject = setting.key() + " names " + name;
    try {
      Class<?> type = Class.forName(name, true, loader);
      if (!expected.isAssignableFrom(type)) {
        throw new SpindleException(
            subject
                + ", which is not a "
                + expected.getName()
                + ". Name one, or leave the setting out.");
      }
      return expected.cast(construct(type, settings));
    } catch (ClassNotFoundException e) {
      throw new SpindleException(
          subject + ", which is not on the class path. Check the name, or add its jar with --jars.",
          e);
    } catch (InvocationTargetException e) {
      throw new SpindleException(
          subject + ", whose constructor threw " + e.getCause(), e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new SpindleException(
          subject + ", which needs a public constructor that takes nothing or a SparkConf.", e);
    }
  }

  private static Object construct(Class<?> type, Settings settings)
      throws ReflectiveOperationException {
    for (Constructor<?> constructor : type.getConstructors()) {
      if (List.of(constructor.getParameterTypes()).equals(List.of(SparkConf.class))) {
        SparkConf conf = new SparkConf(false);
        settings.asMap().forEach(conf::set);
        return constructor.newInstance(conf);
      }
    }
    return type.getConstructor().newInstance();
  }
}
