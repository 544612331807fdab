package dev.spindle.hdfs.input;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.task.RunningTask;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** An InputSplit of either API, in a form that can be sent to its task. */
public final class HadoopSplit implements Serializable {
  private final String className;
  private final byte[] bytes;
  private final long length;

  /** A split's own serial form leaves these out. */
  private final List<String> hosts;

  HadoopSplit(InputApi.Listed listed) throws IOException {
    className = listed.split().getClass().getName();
    length = listed.length();
    hosts = listed.hosts();
    if (listed.split() instanceof Writable writable) {
      DataOutputBuffer out = new DataOutputBuffer();
      writable.write(out);
      bytes = Arrays.copyOf(out.getData(), out.getLength());
    } else {
      bytes = JavaSerialization.serialize(listed.split());
    }
  }

  /** Returns the format's own split object. */
  public Object inputSplit(RunningTask task) throws IOException, ClassNotFoundException {
    Configuration conf = new Configuration(false);
    conf.setClassLoader(task.services().classLoader());
    return decode(conf);
  }

  Object decode(Configuration conf) throws IOException, ClassNotFoundException {
    Class<?> type = conf.getClassByName(className);
    if (!Writable.class.isAssignableFrom(type)) {
      return requireNonNull(JavaSerialization.deserialize(bytes, conf.getClassLoader()));
    }
    Writable split = (Writable) ReflectionUtils.newInstance(type, conf);
    split.readFields(new DataInputStream(new ByteArrayInputStream(bytes)));
    return split;
  }

  long length() {
    return length;
  }

  List<String> hosts() {
    return hosts;
  }
}
