package org.apache.spark;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.event.Secrets;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import scala.Option;
import scala.Tuple2;

/**
 * An application's settings. A context takes a copy, so later changes do not reach it. Thread-safe.
 */
public class SparkConf implements ReadOnlySparkConf, Cloneable, Serializable {
  private final Map<String, String> values = new ConcurrentHashMap<>();

  public SparkConf() {
    this(true);
  }

  /**
   * With {@code loadDefaults} it starts with the system properties named {@code spark.*} and {@code
   * spindle.*}, which yarn-submit sets.
   */
  public SparkConf(boolean loadDefaults) {
    if (loadDefaults) {
      for (String key : System.getProperties().stringPropertyNames()) {
        if (key.startsWith("spark.") || key.startsWith("spindle.")) {
          values.put(key, System.getProperty(key, ""));
        }
      }
    }
  }

  public SparkConf set(String key, String value) {
    requireNonNull(key, "A setting's key is null");
    values.put(key, requireNonNull(value, () -> "The value of " + key + " is null"));
    return this;
  }

  public SparkConf setIfMissing(String key, String value) {
    values.putIfAbsent(key, value);
    return this;
  }

  public SparkConf remove(String key) {
    values.remove(key);
    return this;
  }

  public SparkConf setMaster(String master) {
    return set(CoreSettings.MASTER.key(), master);
  }

  public SparkConf setAppName(String name) {
    return set(CoreSettings.APP_NAME.key(), name);
  }

  public SparkConf setSparkHome(String home) {
    return set("spark.home", home);
  }

  public SparkConf setJars(String[] jars) {
    return set(
        "spark.jars",
        Arrays.stream(jars).filter(Objects::nonNull).collect(Collectors.joining(",")));
  }

  public SparkConf setExecutorEnv(String variable, String value) {
    return set("spark.executorEnv." + variable, value);
  }

  public SparkConf setExecutorEnv(Tuple2<String, String>[] variables) {
    for (Tuple2<String, String> variable : variables) {
      setExecutorEnv(variable._1(), variable._2());
    }
    return this;
  }

  /** No class needs registering, but this is accepted and sets what it sets in Spark. */
  public SparkConf registerKryoClasses(Class<?>[] classes) {
    String key = "spark.kryo.classesToRegister";
    Set<String> names = new LinkedHashSet<>(SettingType.LIST.parser().apply(get(key, "")));
    Arrays.stream(classes).map(Class::getName).forEachOrdered(names::add);
    return set(key, String.join(",", names))
        .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
  }

  @Override
  public Option<String> getOption(String key) {
    return Option.apply(values.get(key));
  }

  @Override
  public boolean contains(String key) {
    return values.containsKey(key);
  }

  @Override
  public Tuple2<String, String>[] getAll() {
    return getAllWithPrefix("");
  }

  /** The keys come without the prefix. */
  public Tuple2<String, String>[] getAllWithPrefix(String prefix) {
    return Unchecked.cast(
        new Settings(values)
            .under(prefix).entrySet().stream()
                .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
                .toArray(Tuple2<?, ?>[]::new));
  }

  @Override
  public Map<String, String> getAllAsJavaMap() {
    return new TreeMap<>(values);
  }

  public String getAppId() {
    return get("spark.app.id");
  }

  /** One line for each setting, with the values of passwords, secrets and tokens hidden. */
  public String toDebugString() {
    Map<String, String> all = getAllAsJavaMap();
    return new Secrets(new Settings(all))
        .hideIn(all).entrySet().stream()
            .map(entry -> entry.getKey() + "=" + entry.getValue())
            .collect(Collectors.joining("\n"));
  }

  @Override
  public SparkConf clone() {
    SparkConf copy = new SparkConf(false);
    copy.values.putAll(values);
    return copy;
  }
}
