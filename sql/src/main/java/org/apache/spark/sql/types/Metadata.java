package org.apache.spark.sql.types;

import dev.spindle.sql.schema.JsonTrees;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes on a field, such as its comment. */
public class Metadata implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Metadata EMPTY = new Metadata(Map.of());

  private final LinkedHashMap<Object, @Nullable Object> entries;

  /** Not in Spark's API. The values are as {@link JsonTrees} has them. */
  public Metadata(Map<?, ?> tree) {
    this.entries = new LinkedHashMap<>(tree);
  }

  public static Metadata empty() {
    return EMPTY;
  }

  public static Metadata fromJson(String json) {
    if (JsonTrees.read(json) instanceof Map<?, ?> tree) {
      return new Metadata(tree);
    }
    throw new IllegalArgumentException("Metadata must be a JSON object, unlike " + json + ".");
  }

  /** Not in Spark's API. */
  public final Map<?, ?> tree() {
    return Collections.unmodifiableMap(entries);
  }

  public boolean contains(String key) {
    return entries.containsKey(key);
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  public long getLong(String key) {
    return (Long) get(key);
  }

  public double getDouble(String key) {
    return (Double) get(key);
  }

  public boolean getBoolean(String key) {
    return (Boolean) get(key);
  }

  public @Nullable String getString(String key) {
    return contains(key) ? (String) entries.get(key) : (String) get(key);
  }

  public Metadata getMetadata(String key) {
    return new Metadata((Map<?, ?>) get(key));
  }

  public long[] getLongArray(String key) {
    return items(key).mapToLong(item -> (Long) item).toArray();
  }

  public double[] getDoubleArray(String key) {
    return items(key).mapToDouble(item -> (Double) item).toArray();
  }

  public String[] getStringArray(String key) {
    return items(key).map(String.class::cast).toArray(String[]::new);
  }

  public Metadata[] getMetadataArray(String key) {
    return items(key).map(item -> new Metadata((Map<?, ?>) item)).toArray(Metadata[]::new);
  }

  public String json() {
    return isEmpty() ? "{}" : JsonTrees.write(entries, false);
  }

  @Override
  public String toString() {
    return json();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Metadata that && entries.equals(that.entries);
  }

  @Override
  public int hashCode() {
    return entries.hashCode();
  }

  private Stream<?> items(String key) {
    return ((List<?>) get(key)).stream();
  }

  private Object get(String key) {
    Object value = entries.get(key);
    if (value == null) {
      throw new NoSuchElementException("The metadata has no " + key + ".");
    }
    return value;
  }
}
