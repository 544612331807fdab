package org.apache.spark.util;

import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SerializableWritable;

/** Lets a function carry a Hadoop configuration. */
public class SerializableConfiguration implements Serializable {
  private final SerializableWritable<Configuration> configuration;

  public SerializableConfiguration(Configuration value) {
    configuration = new SerializableWritable<>(value);
  }

  public Configuration value() {
    return configuration.value();
  }
}
