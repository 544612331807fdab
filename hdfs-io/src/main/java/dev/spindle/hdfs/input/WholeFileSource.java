package dev.spindle.hdfs.input;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.lineage.Source;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.SharedByTasks;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.conf.InputOutputSettings;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.fs.FileSystems;
import dev.spindle.hdfs.text.TextRules;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import scala.Tuple2;

/** One record for each file, with many files in a partition. */
final class WholeFileSource<V> implements Source<WholeFileSource.Group, Tuple2<String, V>> {
  private static final Logger LOG = LogManager.getLogger(WholeFileSource.class);

  private final Input input;
  private final String paths;
  private final ToLongFunction<List<FileStatus>> groupBytes;
  private final Content<V> content;

  record Group(List<FilePart> files, List<String> hosts) implements Serializable {}

  private interface Content<V> extends Serializable {
    V of(FilePart file, RunningTask task) throws IOException;
  }

  private WholeFileSource(
      Input input, String paths, ToLongFunction<List<FileStatus>> groupBytes, Content<V> content) {
    this.input = input;
    this.paths = paths;
    this.groupBytes = groupBytes;
    this.content = content;
  }

  static WholeFileSource<String> text(Input input, String paths, int minPartitions) {
    SharedConfiguration shared = input.shared();
    TextRules rules = new TextRules(input.settings(), input.conf());
    int shares = Math.max(1, minPartitions);
    return new WholeFileSource<>(
        input,
        paths,
        files -> (totalBytes(files) + shares - 1) / shares,
        (file, task) -> {
          try (PartStream bytes = new PartStream(file, shared, task)) {
            bytes.open();
            String text = rules.readWhole(bytes, file.length(), bytes.name());
            task.metrics().add(Metric.INPUT_BYTES, file.length());
            return text;
          }
        });
  }

  static WholeFileSource<BinaryFile> binary(Input input, String paths, int parallelism) {
    SharedConfiguration shared = input.shared();
    Map<String, String> changes = HadoopConfigurations.changes(input.conf());
    long most = input.settings().get(InputOutputSettings.MAX_PARTITION_BYTES);
    long openCost = input.settings().get(InputOutputSettings.OPEN_COST);
    return new WholeFileSource<>(
        input,
        paths,
        files ->
            Math.min(
                most,
                Math.max(
                    openCost,
                    (totalBytes(files) + openCost * files.size()) / Math.max(1, parallelism))),
        (file, task) -> new BinaryFile(file.path(), changes, shared.readOnly()));
  }

  @Override
  public List<Group> listSplits() throws IOException {
    List<FileStatus> files = new ArrayList<>();
    List<Path> folders = new ArrayList<>();
    for (FileStatus entry : input.files(InputFiles.Failure.MAPREDUCE).entries(paths)) {
      if (entry.isDirectory()) {
        folders.add(entry.getPath());
      } else {
        files.add(entry);
      }
    }
    if (!folders.isEmpty()) {
      LOG.warn(
          "Leaving out {} nested folder(s) such as {}. Set spark.hadoop.{}=true to read them.",
          folders.size(),
          folders.get(0),
          CombineFileInputFormat.INPUT_DIR_RECURSIVE);
    }
    List<Group> groups = new ArrayList<>();
    for (InputSplit split :
        new Grouping(files, groupBytes.applyAsLong(files))
            .getSplits(new JobContextImpl(input.conf(), new JobID()))) {
      groups.add(group((CombineFileSplit) split));
    }
    return groups;
  }

  @Override
  public List<String> preferredHosts(Group group) {
    return group.hosts();
  }

  @Override
  public Reader<Group, Tuple2<String, V>> reader() {
    return new FileRecords<>(content, input.errors());
  }

  private static long totalBytes(List<FileStatus> files) {
    return files.stream().mapToLong(FileStatus::getLen).sum();
  }

  private static Group group(CombineFileSplit split) throws IOException {
    List<FilePart> files = new ArrayList<>();
    for (int i = 0; i < split.getNumPaths(); i++) {
      files.add(
          new FilePart(
              split.getPath(i).toString(), 0, split.getLength(i), split.getLength(i), List.of()));
    }
    return new Group(files, FileSystems.realHosts(split.getLocations()));
  }

  private record FileRecords<V>(Content<V> content, ReadErrors errors)
      implements Reader<Group, Tuple2<String, V>>, SharedByTasks {
    @Override
    public Cursor<Tuple2<String, V>> open(Group group, RunningTask task) {
      return Cursor.<FilePart>of(group.files().iterator())
          .flatMap(file -> read(file, task).iterator());
    }

    private List<Tuple2<String, V>> read(FilePart file, RunningTask task) throws IOException {
      task.checkNotAborted();
      try {
        Tuple2<String, V> record = new Tuple2<>(file.path(), content.of(file, task));
        task.metrics().add(Metric.INPUT_RECORDS, 1);
        return List.of(record);
      } catch (IOException e) {
        task.checkNotAborted();
        errors.skipOrThrow(e, file.path());
        return List.of();
      }
    }
  }

  /** Hadoop's packing of files by node and rack, on files that are already listed. */
  private static final class Grouping extends CombineFileInputFormat<Void, Void> {
    private final List<FileStatus> files;

    Grouping(List<FileStatus> files, long groupBytes) {
      this.files = files;
      setMaxSplitSize(groupBytes);
    }

    @Override
    protected List<FileStatus> listStatus(JobContext job) {
      return files;
    }

    @Override
    protected boolean isSplitable(JobContext job, Path file) {
      return false;
    }

    @Override
    public RecordReader<Void, Void> createRecordReader(InputSplit split, TaskAttemptContext task) {
      throw new UnsupportedOperationException("This format only makes splits");
    }
  }
}
