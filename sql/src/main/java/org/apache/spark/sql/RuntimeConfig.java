package org.apache.spark.sql;

import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.schema.SqlErrors;
import dev.spindle.sql.session.Configuration;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A session's settings. */
public class RuntimeConfig {
  private final Configuration configuration;

  RuntimeConfig(Configuration configuration) {
    this.configuration = configuration;
  }

  public void set(String key, String value) {
    SqlErrors.translating(
        () -> {
          configuration.set(key, value);
          return key;
        });
  }

  public void set(String key, boolean value) {
    set(key, String.valueOf(value));
  }

  public void set(String key, long value) {
    set(key, String.valueOf(value));
  }

  public String get(String key) {
    return configuration
        .find(key)
        .orElseThrow(() -> new NoSuchElementException(key + " is not set."));
  }

  public @Nullable String get(String key, @Nullable String fallback) {
    return configuration.settings().asMap().getOrDefault(key, fallback);
  }

  public Option<String> getOption(String key) {
    return Option.apply(configuration.find(key).orElse(null));
  }

  public scala.collection.immutable.Map<String, String> getAll() {
    return Seqs.scalaMap(configuration.settings().asMap());
  }

  public boolean contains(String key) {
    return configuration.settings().asMap().containsKey(key);
  }

  public void unset(String key) {
    configuration.unset(key);
  }
}
