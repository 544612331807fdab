package dev.spindle.hdfs.input;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.lineage.Source;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.SharedByTasks;
import dev.spindle.hdfs.conf.HadoopJobId;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.fs.FormatUser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.StringUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** What {@link HadoopRDD} does for both APIs. */
final class FormatSource<K, V> implements Source<HadoopSplit, Tuple2<K, V>> {
  private static final String INPUT_PATHS_KEY = "mapreduce.input.fileinputformat.inputdir";

  private final Input input;
  private final InputApi api;
  private final @Nullable String paths;
  private final HadoopJobId job = HadoopJobId.random();
  private volatile SharedConfiguration forTasks;

  FormatSource(Input input, InputApi api, @Nullable String paths) {
    this.input = input;
    this.api = api;
    this.paths = paths;
    forTasks = input.shared();
  }

  @Override
  public List<HadoopSplit> listSplits() throws Exception {
    JobConf conf = input.shared().copy();
    List<Path> roots = List.of();
    if (paths != null) {
      if (api.readsFiles()) {
        roots = input.files(api.failure()).roots(paths).stream().map(FileStatus::getPath).toList();
        if (roots.isEmpty()) {
          return List.of();
        }
        setInput(conf, roots);
      } else {
        FileInputFormat.setInputPaths(conf, paths); // They may be no files at all.
      }
    }
    List<InputApi.Listed> listed = new ArrayList<>(api.listSplits(conf, job.id()));
    if (listsInParallel(conf, roots)) {
      restoreOrder(listed, roots);
    }
    // Some formats leave what their readers need in the configuration.
    forTasks = new SharedConfiguration(conf);
    List<HadoopSplit> splits = new ArrayList<>();
    for (InputApi.Listed split : listed) {
      // Formats that do not read files often give no length, which does not mean no records.
      if (!api.readsFiles() || input.keepsSplitOf(split.length())) {
        splits.add(new HadoopSplit(split));
      }
    }
    return splits;
  }

  @Override
  public List<String> preferredHosts(HadoopSplit split) {
    return split.hosts();
  }

  @Override
  public Reader<HadoopSplit, Tuple2<K, V>> reader() {
    return new Records<>(forTasks, api, job, input.errors());
  }

  private static void setInput(JobConf conf, List<Path> roots) {
    // The format expands patterns again, and must find just these.
    conf.set(
        INPUT_PATHS_KEY,
        roots.stream()
            .map(Glob::escape)
            .map(StringUtils::escapeString)
            .collect(Collectors.joining(",")));
    if (listsInParallel(conf, roots)) {
      conf.setInt(InputFiles.THREADS_KEY, InputFiles.threads(conf));
    }
  }

  private static boolean listsInParallel(JobConf conf, List<Path> roots) {
    return roots.size() > 1
        || (roots.size() == 1 && conf.getBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, false));
  }

  /** Hadoop's parallel listing returns files in the order in which its threads finish. */
  private static void restoreOrder(List<InputApi.Listed> splits, List<Path> roots) {
    if (splits.stream().anyMatch(split -> split.file() == null)) {
      return;
    }
    Map<Path, Integer> ranks = new HashMap<>();
    roots.forEach(root -> ranks.putIfAbsent(root, ranks.size()));
    Comparator<Path> byRoot = Comparator.comparingInt(file -> rankOf(file, ranks));
    splits.sort(
        Comparator.comparing(
            split -> requireNonNull(split.file()),
            byRoot.thenComparing(Comparator.naturalOrder())));
  }

  private static int rankOf(Path file, Map<Path, Integer> ranks) {
    for (Path path = file; path != null; path = path.getParent()) {
      Integer rank = ranks.get(path);
      if (rank != null) {
        return rank;
      }
    }
    return ranks.size();
  }

  private record Records<K, V>(
      SharedConfiguration shared, InputApi api, HadoopJobId job, ReadErrors errors)
      implements Reader<HadoopSplit, Tuple2<K, V>>, SharedByTasks {
    @Override
    public Cursor<Tuple2<K, V>> open(HadoopSplit split, RunningTask task) throws Exception {
      JobConf conf = shared.copy();
      conf.setClassLoader(task.services().classLoader());
      org.apache.hadoop.mapred.TaskAttemptID attempt =
          job.startAttempt(conf, TaskType.MAP, task.partition(), task.taskId());
      Object inputSplit = split.decode(conf);
      return SplitCursor.open(
          new Pairs(api.newReader(inputSplit, conf, attempt), split.length(), task),
          inputSplit,
          errors,
          task);
    }
  }

  private static final class Pairs implements SplitReader {
    private final InputApi.Records records;
    private final long splitBytes;
    private final RunningTask task;
    private boolean ended;

    Pairs(InputApi.Records records, long splitBytes, RunningTask task) {
      this.records = records;
      this.splitBytes = splitBytes;
      this.task = task;
    }

    @Override
    public void open() throws Exception {
      FormatUser.open(
          () -> {
            records.open();
            return records;
          });
    }

    @Override
    public Object read() throws Exception {
      task.checkNotAborted();
      Tuple2<?, ?> record = records.next();
      if (record == null) {
        ended = true;
        return Cursor.END;
      }
      return record;
    }

    /** Formats count no bytes, and a reader that has failed may not answer questions. */
    @Override
    public long bytesRead() {
      return ended ? splitBytes : 0;
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
