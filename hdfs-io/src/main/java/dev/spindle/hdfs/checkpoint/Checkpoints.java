package dev.spindle.hdfs.checkpoint;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.Lineage;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.SourceRDD;
import dev.spindle.core.page.PageWriter;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.PartitionAction;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.SharedByTasks;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.fs.FileSystems;
import dev.spindle.hdfs.output.CleanUp;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * One context's checkpoints, each a folder of part files and a manifest that names them.
 * Thread-safe.
 */
public final class Checkpoints {
  private final Driver driver;
  private final SharedConfiguration shared;
  private final Path folder;
  private final Map<Integer, String> saved = new ConcurrentHashMap<>();

  /** Makes a folder with a random name in {@code parent}. */
  public Checkpoints(Driver driver, Configuration conf, String parent) throws IOException {
    this.driver = driver;
    shared = new SharedConfiguration(HadoopConfigurations.snapshot(conf));
    folder = new Path(FileSystems.qualify(parent, shared.readOnly()), UUID.randomUUID().toString());
    if (!FileSystems.get(folder, shared.readOnly()).mkdirs(folder)) {
      throw new IOException("Cannot make the checkpoint folder " + folder);
    }
  }

  /** Reads a checkpoint that any context saved, in this release or an earlier one. */
  public static <T> RDD<T> open(Lineage lineage, Configuration conf, String folder) {
    return new SourceRDD<>(
        lineage,
        new CheckpointSource<>(
            new SharedConfiguration(HadoopConfigurations.snapshot(conf)), folder));
  }

  public String folder() {
    return folder.toString();
  }

  /** Returns where an RDD was saved, if it was. */
  public Optional<String> folderOf(RDD<?> rdd) {
    return Optional.ofNullable(saved.get(rdd.id()));
  }

  /** An {@link RDD.Checkpointer}. */
  public <T> RDD<T> save(RDD<T> rdd) throws Exception {
    Path target = new Path(folder, "rdd-" + rdd.id());
    FileSystem fs = FileSystems.get(target, shared.readOnly());
    try {
      // Each attempt has its own file and the driver names the winners, so a late one harms
      // nothing.
      Manifest.publish(fs, target, driver.runJob(rdd, new WritePart<T>(shared, target.toString())));
    } catch (Throwable failure) {
      CleanUp.after(failure, () -> fs.delete(target, true));
      throw failure;
    }
    saved.put(rdd.id(), target.toString());
    return new SourceRDD<>(driver.lineage(), new CheckpointSource<>(shared, target.toString()));
  }

  private record WritePart<T>(SharedConfiguration shared, String folder)
      implements PartitionAction<T, String>, SharedByTasks {
    private static final int PAGE_BYTES = 256 << 10;

    @Override
    public String run(Cursor<T> records, RunningTask task) throws Exception {
      Path file = new Path(folder, "part-" + task.partition() + "-" + task.taskId());
      FileSystem fs = FileSystems.get(file, shared.readOnly());
      try (FSDataOutputStream out = fs.create(file)) {
        write(records, out, task);
        task.metrics().add(Metric.OUTPUT_BYTES, out.getPos());
      } catch (Throwable failure) {
        CleanUp.after(failure, () -> fs.delete(file, false));
        throw failure;
      }
      return file.getName();
    }

    private static void write(Cursor<?> records, OutputStream out, RunningTask task)
        throws Exception {
      Encoder encoder = task.codecs().newEncoder();
      PageWriter pages = new PageWriter(out, encoder, true);
      ByteOutput page = new ByteOutput(1 << 10);
      Object record = records.next();
      while (record != Cursor.END) {
        int count = 0;
        for (; record != Cursor.END && page.size() < PAGE_BYTES; record = records.next()) {
          encoder.write(record, page);
          count++;
        }
        pages.write(page, count);
        task.metrics().add(Metric.OUTPUT_RECORDS, count);
      }
      out.write(PageWriter.endMarker());
    }
  }
}
