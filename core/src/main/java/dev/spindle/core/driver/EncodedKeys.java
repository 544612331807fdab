package dev.spindle.core.driver;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.SharedByTasks;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keys that travel in a closure. They go through the record codecs, so that those which Java cannot
 * serialize, such as Hadoop's Writables, arrive too.
 */
final class EncodedKeys extends AbstractList<@Nullable Object> implements SharedByTasks {
  private final byte[] encoded;
  private transient List<@Nullable Object> keys;

  EncodedKeys(List<@Nullable Object> keys, Codecs codecs) {
    this.keys = keys;
    this.encoded = codecs.toBytes(keys);
  }

  @Override
  public @Nullable Object get(int index) {
    return keys.get(index);
  }

  @Override
  public int size() {
    return keys.size();
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    RunningTask task = RunningTask.current();
    Codecs codecs =
        task != null
            ? task.codecs()
            : new Codecs(new Settings(Map.of()), Thread.currentThread().getContextClassLoader());
    keys = Unchecked.cast(codecs.fromBytes(encoded));
  }
}
