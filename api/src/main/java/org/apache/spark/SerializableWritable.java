package org.apache.spark;

import dev.spindle.core.common.Unchecked;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** Lets a function carry a Hadoop Writable. */
public class SerializableWritable<T extends Writable> implements Serializable {
  private transient T value;

  public SerializableWritable(T value) {
    this.value = value;
  }

  public T value() {
    return value;
  }

  public T t() {
    return value;
  }

  @Override
  public String toString() {
    return value.toString();
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeObject(value.getClass());
    value.write(out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    value = Unchecked.cast(newEmpty((Class<?>) in.readObject()));
    value.readFields(in);
  }

  /**
   * A configuration would otherwise parse Hadoop's default files, only to have all their values
   * replaced.
   */
  private static Object newEmpty(Class<?> type) {
    return type == Configuration.class
        ? new Configuration(false)
        : ReflectionUtils.newInstance(type, new Configuration(false));
  }
}
