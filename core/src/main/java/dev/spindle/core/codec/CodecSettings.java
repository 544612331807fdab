package dev.spindle.core.codec;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import java.util.List;

/** Settings of serialization. */
public final class CodecSettings {
  private static final String JAVA = "org.apache.spark.serializer.JavaSerializer";
  private static final String KRYO = "org.apache.spark.serializer.KryoSerializer";

  public static final Setting<String> SERIALIZER =
      new Setting<>(
          "spark.serializer",
          SettingType.TEXT,
          JAVA,
          "Whose rules rebuild a Serializable record: JavaSerializer's, or those of KryoSerializer or a subclass, which run its no-argument constructor and keep the fields of all superclasses. Speed is the same.");

  public static final Setting<List<String>> KRYO_REGISTRATORS =
      new Setting<>(
          "spark.kryo.registrator",
          SettingType.LIST,
          "",
          "KryoRegistrator classes. The serializers that they register take precedence over the built-in codecs.");

  public static final Setting<List<String>> KRYO_CLASSES =
      new Setting<>(
          "spark.kryo.classesToRegister",
          SettingType.LIST,
          "",
          "Classes to register with Kryo before the registrators run. No class needs registering.");

  private CodecSettings() {}

  static boolean followsKryoRules(Settings settings) {
    return !settings.get(SERIALIZER).strip().equals(JAVA);
  }

  /** Whether the user's code takes part in setting Kryo up. */
  static boolean customizesKryo(Settings settings) {
    return !settings.get(KRYO_REGISTRATORS).isEmpty()
        || (followsKryoRules(settings) && !settings.get(SERIALIZER).strip().equals(KRYO));
  }
}
