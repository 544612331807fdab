package dev.spindle.hdfs.codec;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.LeafCodec;
import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.lang.reflect.Constructor;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a Writable with its {@code write} and {@code readFields}. The bytes carry their length,
 * so a class whose two methods disagree fails by name and cannot corrupt the next record.
 */
final class GeneralWritableCodec implements LeafCodec {
  private final Constructor<? extends Writable> constructor;
  private final @Nullable Configuration conf;

  /**
   * @param conf is given to each instance before it is read, if the class is Configurable
   */
  GeneralWritableCodec(Constructor<? extends Writable> constructor, @Nullable Configuration conf) {
    this.constructor = constructor;
    this.conf = conf;
  }

  @Override
  public void write(Object value, ByteOutput out) {
    DataOutputBuffer buffer = new DataOutputBuffer();
    try {
      ((Writable) value).write(buffer);
    } catch (IOException | RuntimeException e) {
      throw failure(
          "its write method threw " + e + ". Map it to a value of another type first.", e);
    }
    WritableCodecs.writeBytes(buffer.getData(), buffer.getLength(), out);
  }

  @Override
  public Object read(ByteInput in) {
    int count = (int) WritableCodecs.readNumber(in);
    int offset = in.skip(count);
    DataInputBuffer buffer = new DataInputBuffer();
    buffer.reset(in.array(), offset, count);
    Writable value;
    try {
      value = constructor.newInstance();
      if (value instanceof Configurable configurable) {
        configurable.setConf(conf);
      }
      value.readFields(buffer);
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      throw failure(
          "constructing it and calling readFields threw "
              + e
              + ". Check that readFields reads what write writes.",
          e);
    }
    int read = buffer.getPosition() - offset;
    if (read != count) {
      throw failure(
          "write wrote %d bytes but readFields read %d. Make the two agree.".formatted(count, read),
          null);
    }
    return value;
  }

  private SpindleException failure(String reason, @Nullable Throwable cause) {
    return new SpindleException(
        "Cannot copy the Writable " + constructor.getName() + ": " + reason, cause);
  }
}
