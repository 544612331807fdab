package dev.spindle.hdfs.input;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * Copies the keys or the values of one reader, which may refill the same object for each record.
 * Writables and Avro's records are always copied. Of other objects the first is, since it is too
 * late once the reader has returned it again, and after that those that it does return again.
 */
final class RecordCopier {
  private static final Logger LOG = LogManager.getLogger(RecordCopier.class);

  private final Configuration conf;
  private final DataOutputBuffer out = new DataOutputBuffer();
  private final DataInputBuffer in = new DataInputBuffer();
  private @Nullable Class<?> type;
  private @Nullable Copy ownCopy;
  private @Nullable Kryo kryo;
  private @Nullable Object previous;
  private @Nullable RuntimeException cannotCopy;
  private boolean warned;

  /** A way to copy that a class itself defines. */
  interface Copy {
    Object of(Object original) throws IOException, ReflectiveOperationException;
  }

  RecordCopier(Configuration conf) {
    this.conf = conf;
  }

  /** Returns an equal object that the reader will not change. */
  @Nullable Object own(@Nullable Object record) {
    if (record == null) {
      return null;
    }
    if (record.getClass() != type) {
      type = record.getClass();
      ownCopy = ownCopyOf(record);
    }
    if (ownCopy != null) {
      try {
        return ownCopy.of(record);
      } catch (IOException | ReflectiveOperationException | RuntimeException e) {
        // Some Writables are that only in name, or have no constructor without arguments.
        LOG.debug("{} is copied field by field", type, e);
        ownCopy = null;
      }
    }
    boolean reused = record == previous;
    boolean first = previous == null;
    previous = record;
    return first || reused ? copyFields(record, reused) : record;
  }

  private @Nullable Copy ownCopyOf(Object record) {
    Class<?> exact = record.getClass();
    if (exact == Text.class) {
      return text -> new Text((Text) text);
    }
    if (exact == LongWritable.class) {
      return number -> new LongWritable(((LongWritable) number).get());
    }
    if (exact == String.class
        || exact == NullWritable.class
        || exact == Long.class
        || exact == Integer.class) {
      return immutable -> immutable;
    }
    return record instanceof Writable
        ? this::copyWritable
        : AvroCopy.of(exact, new RecordCopier(conf)::own);
  }

  private Object copyWritable(Object original) throws IOException {
    Writable copy = (Writable) ReflectionUtils.newInstance(original.getClass(), conf);
    ((Writable) original).write(out.reset());
    in.reset(out.getData(), out.getLength());
    copy.readFields(in);
    return copy;
  }

  private Object copyFields(Object record, boolean reused) {
    if (cannotCopy == null) {
      try {
        return kryo().copy(record);
      } catch (RuntimeException e) {
        cannotCopy = e;
      }
    }
    // Failing here would stop the programs that map each record at once, which are right as they
    // are.
    if (reused && !warned) {
      warned = true;
      LOG.warn(
          "The input format reuses one {} for all records, and it cannot be copied ({}). Map each record to a value of your own before you keep it.",
          record.getClass().getName(),
          cannotCopy.toString());
    }
    return record;
  }

  private Kryo kryo() {
    if (kryo == null) {
      kryo = new Kryo();
      kryo.setRegistrationRequired(false);
      kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    }
    return kryo;
  }
}
