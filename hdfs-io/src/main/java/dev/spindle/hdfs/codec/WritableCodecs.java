package dev.spindle.hdfs.codec;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.CodecProvider;
import dev.spindle.core.codec.LeafCodec;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Encodes the commonest Writables directly, and the others through their own methods. */
public final class WritableCodecs implements CodecProvider {
  @Override
  public @Nullable LeafCodec codecFor(Class<?> type, Settings settings, ClassLoader loader) {
    if (!Writable.class.isAssignableFrom(type)) {
      return null;
    }
    if (type == Text.class) {
      return of(
          Text.class,
          (text, out) -> writeBytes(text.getBytes(), text.getLength(), out),
          WritableCodecs::readText);
    }
    if (type == BytesWritable.class) {
      return of(
          BytesWritable.class,
          (bytes, out) -> writeBytes(bytes.getBytes(), bytes.getLength(), out),
          WritableCodecs::readBytes);
    }
    if (type == IntWritable.class) {
      return of(
          IntWritable.class,
          (number, out) -> out.writeCompact(0, number.get()),
          in -> new IntWritable((int) readNumber(in)));
    }
    if (type == LongWritable.class) {
      return of(
          LongWritable.class,
          (number, out) -> out.writeCompact(0, number.get()),
          in -> new LongWritable(readNumber(in)));
    }
    if (type == NullWritable.class) {
      return of(NullWritable.class, (nothing, out) -> {}, in -> NullWritable.get());
    }
    return general(type.asSubclass(Writable.class), settings, loader);
  }

  /**
   * Returns null for a Writable that cannot be constructed, which is then copied field by field.
   */
  private static @Nullable LeafCodec general(
      Class<? extends Writable> type, Settings settings, ClassLoader loader) {
    Constructor<? extends Writable> constructor;
    try {
      constructor = type.getDeclaredConstructor();
    } catch (NoSuchMethodException e) {
      return null;
    }
    constructor.setAccessible(true);
    Configuration conf = null;
    if (Configurable.class.isAssignableFrom(type)) {
      conf = HadoopConfigurations.create(settings);
      conf.setClassLoader(loader);
    }
    return new GeneralWritableCodec(constructor, conf);
  }

  private static <T> LeafCodec of(
      Class<T> type, BiConsumer<T, ByteOutput> writer, Function<ByteInput, T> reader) {
    return new LeafCodec() {
      @Override
      public void write(Object value, ByteOutput out) {
        writer.accept(type.cast(value), out);
      }

      @Override
      public Object read(ByteInput in) {
        return reader.apply(in);
      }
    };
  }

  static void writeBytes(byte[] bytes, int count, ByteOutput out) {
    out.writeCompact(0, count);
    out.write(bytes, 0, count);
  }

  static long readNumber(ByteInput in) {
    return in.readCompact(in.readByte());
  }

  private static Text readText(ByteInput in) {
    int count = (int) readNumber(in);
    Text text = new Text();
    text.set(in.array(), in.skip(count), count);
    return text;
  }

  private static BytesWritable readBytes(ByteInput in) {
    int count = (int) readNumber(in);
    int offset = in.skip(count);
    return new BytesWritable(Arrays.copyOfRange(in.array(), offset, offset + count));
  }
}
