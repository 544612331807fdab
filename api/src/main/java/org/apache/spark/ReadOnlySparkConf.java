package org.apache.spark;

import dev.spindle.api.context.SettingValues;
import java.util.Arrays;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Collectors;
import scala.Option;
import scala.Tuple2;

/**
 * Reads settings. A getter with no default throws {@link NoSuchElementException} for a key that is
 * not set.
 */
public interface ReadOnlySparkConf {
  Option<String> getOption(String key);

  Tuple2<String, String>[] getAll();

  boolean contains(String key);

  default Map<String, String> getAllAsJavaMap() {
    return Arrays.stream(getAll()).collect(Collectors.toMap(Tuple2::_1, Tuple2::_2));
  }

  default String get(String key) {
    Option<String> value = getOption(key);
    if (value.isEmpty()) {
      throw new NoSuchElementException(key + " is not set.");
    }
    return value.get();
  }

  default String get(String key, String defaultValue) {
    Option<String> value = getOption(key);
    return value.isEmpty() ? defaultValue : value.get();
  }

  default int getInt(String key, int defaultValue) {
    return SettingValues.toInt(key, get(key, String.valueOf(defaultValue)));
  }

  default long getLong(String key, long defaultValue) {
    return SettingValues.toLong(key, get(key, String.valueOf(defaultValue)));
  }

  default double getDouble(String key, double defaultValue) {
    return SettingValues.toDouble(key, get(key, String.valueOf(defaultValue)));
  }

  default boolean getBoolean(String key, boolean defaultValue) {
    return SettingValues.toBoolean(key, get(key, String.valueOf(defaultValue)));
  }

  default long getTimeAsSeconds(String key) {
    return getTimeAsSeconds(key, get(key));
  }

  default long getTimeAsSeconds(String key, String defaultValue) {
    return SettingValues.toTime(key, get(key, defaultValue), "s");
  }

  default long getTimeAsMs(String key) {
    return getTimeAsMs(key, get(key));
  }

  default long getTimeAsMs(String key, String defaultValue) {
    return SettingValues.toTime(key, get(key, defaultValue), "ms");
  }

  default long getSizeAsBytes(String key) {
    return getSizeAsBytes(key, get(key));
  }

  default long getSizeAsBytes(String key, String defaultValue) {
    return SettingValues.toSize(key, get(key, defaultValue), "b");
  }

  default long getSizeAsBytes(String key, long defaultValue) {
    return contains(key) ? getSizeAsBytes(key) : defaultValue;
  }

  default long getSizeAsKb(String key) {
    return getSizeAsKb(key, get(key));
  }

  default long getSizeAsKb(String key, String defaultValue) {
    return SettingValues.toSize(key, get(key, defaultValue), "k");
  }

  default long getSizeAsMb(String key) {
    return getSizeAsMb(key, get(key));
  }

  default long getSizeAsMb(String key, String defaultValue) {
    return SettingValues.toSize(key, get(key, defaultValue), "m");
  }

  default long getSizeAsGb(String key) {
    return getSizeAsGb(key, get(key));
  }

  default long getSizeAsGb(String key, String defaultValue) {
    return SettingValues.toSize(key, get(key, defaultValue), "g");
  }
}
