package org.apache.spark.sql.types;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@link Metadata}. */
public class MetadataBuilder {
  private final Map<Object, @Nullable Object> entries = new LinkedHashMap<>();

  public MetadataBuilder withMetadata(Metadata metadata) {
    entries.putAll(metadata.tree());
    return this;
  }

  public MetadataBuilder putNull(String key) {
    return put(key, null);
  }

  public MetadataBuilder putLong(String key, long value) {
    return put(key, value);
  }

  public MetadataBuilder putDouble(String key, double value) {
    return put(key, value);
  }

  public MetadataBuilder putBoolean(String key, boolean value) {
    return put(key, value);
  }

  public MetadataBuilder putString(String key, String value) {
    return put(key, value);
  }

  public MetadataBuilder putMetadata(String key, Metadata value) {
    return put(key, value.tree());
  }

  public MetadataBuilder putLongArray(String key, long[] values) {
    return put(key, Arrays.stream(values).boxed().toList());
  }

  public MetadataBuilder putDoubleArray(String key, double[] values) {
    return put(key, Arrays.stream(values).boxed().toList());
  }

  public MetadataBuilder putStringArray(String key, String[] values) {
    return put(key, Arrays.stream(values).toList());
  }

  public MetadataBuilder putMetadataArray(String key, Metadata[] values) {
    return put(key, Arrays.stream(values).map(Metadata::tree).toList());
  }

  public MetadataBuilder remove(String key) {
    entries.remove(key);
    return this;
  }

  public Metadata build() {
    return new Metadata(entries);
  }

  private MetadataBuilder put(String key, @Nullable Object value) {
    entries.put(key, value);
    return this;
  }
}
