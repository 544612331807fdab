package dev.spindle.hdfs.input;

import dev.spindle.core.common.Unchecked;
import java.io.EOFException;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapred.SequenceFileRecordReader;
import org.apache.hadoop.util.ReflectionUtils;

/** Fails where a sequence file is cut off among a block's keys, which Hadoop takes for its end. */
final class CheckedSequenceFormat<K, V> extends SequenceFileInputFormat<K, V> {
  /** A whole file may end in a sync mark. */
  private static final int SYNC_BYTES = 20;

  @Override
  public RecordReader<K, V> getRecordReader(InputSplit split, JobConf conf, Reporter reporter)
      throws IOException {
    FileSplit part = (FileSplit) split;
    long end = part.getStart() + part.getLength();
    return new SequenceFileRecordReader<>(conf, part) {
      private final Supplier<K> keys = factory(getKeyClass(), super::createKey);
      private final Supplier<V> values = factory(getValueClass(), super::createValue);

      @Override
      public K createKey() {
        return keys.get();
      }

      @Override
      public V createValue() {
        return values.get();
      }

      @Override
      public synchronized boolean next(K key, V value) throws IOException {
        long before = getPos();
        boolean found = super.next(key, value);
        if (!found && before + SYNC_BYTES < end) {
          throw new EOFException("The last block is incomplete");
        }
        return found;
      }
    };
  }

  /**
   * Hadoop looks two classes up by name for each object, to see whether it takes a configuration.
   */
  private static <T> Supplier<T> factory(Class<?> type, Supplier<T> configuring) {
    return Configurable.class.isAssignableFrom(type) || JobConfigurable.class.isAssignableFrom(type)
        ? configuring
        : () -> Unchecked.cast(ReflectionUtils.newInstance(type, null));
  }
}
