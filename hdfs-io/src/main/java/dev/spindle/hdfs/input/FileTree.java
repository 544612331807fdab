package dev.spindle.hdfs.input;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;

/** Lists files at any depth, for readers that give the folders between a meaning. */
public final class FileTree {
  private FileTree() {}

  /** Returns the files and folders that one path names or matches, which may be none. */
  public static List<FileStatus> matches(Path pattern, Configuration conf) throws IOException {
    try (Parallel parallel = new Parallel(conf)) {
      return Glob.expand(pattern, conf, parallel);
    }
  }

  /** Returns the files among the roots and below them, with their locations, in order. */
  public static List<FileStatus> files(
      List<FileStatus> roots, Configuration conf, PathFilter entered) throws IOException {
    List<FileStatus> entries = roots;
    try (Parallel parallel = new Parallel(conf)) {
      do {
        entries =
            parallel.flatMap(
                entries,
                InputFiles::isComplete,
                entry -> InputFiles.contents(entry, conf, entered));
      } while (entries.stream().anyMatch(FileStatus::isDirectory));
    }
    return entries;
  }
}
