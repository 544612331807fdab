package dev.spindle.hdfs.input;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.Unchecked;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** An InputFormat of the {@code mapred} API. */
record MapredInput(Class<?> format, int minPartitions) implements InputApi {
  @Override
  public boolean readsFiles() {
    return FileInputFormat.class.isAssignableFrom(format);
  }

  @Override
  public InputFiles.Failure failure() {
    return InputFiles.Failure.MAPRED;
  }

  @Override
  public List<Listed> listSplits(JobConf conf, JobID job) throws IOException {
    List<Listed> splits = new ArrayList<>();
    for (InputSplit split : newFormat(conf).getSplits(conf, minPartitions)) {
      splits.add(
          new Listed(
              split,
              split.getLength(),
              FileSystems.realHosts(split.getLocations()),
              split instanceof FileSplit part ? part.getPath() : null));
    }
    return splits;
  }

  @Override
  public Records newReader(Object split, JobConf conf, TaskAttemptID attempt) {
    return new Reader(newFormat(conf), (InputSplit) split, conf);
  }

  private InputFormat<Object, Object> newFormat(JobConf conf) {
    return Unchecked.cast(ReflectionUtils.newInstance(format, conf));
  }

  /** Here the caller supplies the objects, so a new pair for each record spares copying. */
  private static final class Reader implements Records {
    private final InputFormat<Object, Object> format;
    private final InputSplit split;
    private final JobConf conf;
    private final RecordCopier keys;
    private final RecordCopier values;
    private @Nullable RecordReader<Object, Object> reader;
    private boolean sharesKey;
    private boolean sharesValue;

    Reader(InputFormat<Object, Object> format, InputSplit split, JobConf conf) {
      this.format = format;
      this.split = split;
      this.conf = conf;
      keys = new RecordCopier(conf);
      values = new RecordCopier(conf);
    }

    @Override
    public void open() throws IOException {
      reader = format.getRecordReader(split, conf, Reporter.NULL);
      sharesKey = returnsOneObject(reader::createKey);
      sharesValue = returnsOneObject(reader::createValue);
    }

    @Override
    public @Nullable Tuple2<?, ?> next() throws IOException {
      RecordReader<Object, Object> open = requireNonNull(reader);
      Object key = open.createKey();
      Object value = open.createValue();
      if (!open.next(key, value)) {
        return null;
      }
      return new Tuple2<>(sharesKey ? keys.own(key) : key, sharesValue ? values.own(value) : value);
    }

    @Override
    public void close() throws IOException {
      if (reader != null) {
        reader.close();
      }
    }

    private static boolean returnsOneObject(Supplier<Object> factory) {
      Object first = factory.get();
      return factory.get() == first;
    }
  }
}
