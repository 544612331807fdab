package dev.spindle.hdfs.eventlog;

import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** A log on HDFS or another of Hadoop's file systems. */
final class HadoopLogFile implements LogFile {
  private static final FsPermission OWNER_AND_GROUP = new FsPermission("660");

  private final FileSystem fs;
  private final Path finished;
  private final Path unfinished;
  private final FSDataOutputStream out;

  HadoopLogFile(String folderText, String name, Settings settings) throws IOException {
    Configuration conf = HadoopConfigurations.create(settings);
    Path given = new Path(folderText);
    // This fails if there is no such folder, and looks through a federated file system's mounts.
    Path folder = FileSystems.get(given, conf).resolvePath(given);
    this.fs = FileSystems.get(folder, conf);
    this.finished = FileSystems.child(folder, name);
    this.unfinished = finished.suffix(EventLogFile.UNFINISHED);
    FSDataOutputStreamBuilder<?, ?> builder = fs.createFile(unfinished);
    if (builder instanceof DistributedFileSystem.HdfsDataOutputStreamBuilder hdfs) {
      hdfs.replicate(); // Flushing an erasure-coded file does nothing.
    }
    this.out = builder.permission(OWNER_AND_GROUP).overwrite(false).build();
    fs.setPermission(unfinished, OWNER_AND_GROUP); // The umask took the group's right to write.
  }

  @Override
  public void write(byte[] bytes, int length) throws IOException {
    out.write(bytes, 0, length);
  }

  @Override
  public void flush() throws IOException {
    out.hflush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  @Override
  public void publish() throws IOException {
    if (!fs.rename(unfinished, finished)) {
      throw new IOException("Cannot rename " + unfinished + " to " + finished.getName());
    }
  }
}
