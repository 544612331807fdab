package dev.spindle.hdfs.input;

import dev.spindle.core.common.SpindleException;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * Finds the files that a user's paths stand for, in the order of the list and then by name. It
 * follows FileInputFormat, but a name that exists is never taken for a pattern or left out as
 * hidden, and folders are listed in parallel.
 */
final class InputFiles {
  static final String THREADS_KEY = "mapreduce.input.fileinputformat.list-status.num-threads";

  private static final int DEFAULT_THREADS = 16;
  private static final Logger LOG = LogManager.getLogger(InputFiles.class);

  private final JobConf conf;
  private final boolean ignoresMissing;
  private final Failure failure;
  private final PathFilter userFilter;

  /** Programs catch the InvalidInputException of the Hadoop API that an input is known to use. */
  enum Failure {
    MAPRED,
    MAPREDUCE;

    IOException of(List<IOException> problems) {
      return this == MAPRED
          ? new org.apache.hadoop.mapred.InvalidInputException(problems)
          : new org.apache.hadoop.mapreduce.lib.input.InvalidInputException(problems);
    }
  }

  InputFiles(JobConf conf, boolean ignoresMissing, Failure failure) {
    this.conf = conf;
    this.ignoresMissing = ignoresMissing;
    this.failure = failure;
    userFilter = Objects.requireNonNullElse(FileInputFormat.getInputPathFilter(conf), path -> true);
  }

  static int threads(Configuration conf) {
    return HadoopConfigurations.isHadoopDefault(conf, THREADS_KEY)
        ? DEFAULT_THREADS
        : conf.getInt(THREADS_KEY, 1);
  }

  /** Returns the files and folders that the paths name or match. */
  List<FileStatus> roots(String paths) throws IOException {
    List<String> parts = splitList(paths);
    List<IOException> problems = new ArrayList<>();
    List<FileStatus> roots = new ArrayList<>();
    try (Parallel parallel = new Parallel(threads(conf))) {
      // One level of parallel calls is enough, and two would wait for each other's threads.
      List<List<FileStatus>> matches =
          parallel.map(
              parts,
              part ->
                  part.isEmpty()
                      ? List.of()
                      : Glob.expand(
                          FileSystems.qualify(part, conf),
                          conf,
                          parts.size() == 1 ? parallel : Parallel.NONE));
      for (int i = 0; i < parts.size(); i++) {
        List<FileStatus> accepted =
            matches.get(i).stream().filter(root -> userFilter.accept(root.getPath())).toList();
        if (accepted.isEmpty()) {
          problems.add(missing(parts.get(i)));
        }
        roots.addAll(accepted);
      }
    }
    if (problems.isEmpty()) {
      return roots;
    }
    List<FileStatus> nameWithComma = parts.size() > 1 ? expandAsOnePath(paths) : List.of();
    if (!nameWithComma.isEmpty()) {
      return nameWithComma;
    }
    if (!ignoresMissing) {
      throw failure.of(problems);
    }
    problems.forEach(problem -> LOG.warn("Skipping input: {}", problem.getMessage()));
    return roots;
  }

  /**
   * Returns the files, and those in the folders. A folder in a folder is an error unless the
   * configuration says what to do.
   */
  List<FileStatus> files(String paths) throws IOException {
    boolean skipsFolders =
        conf.getBoolean(FileInputFormat.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS, false);
    List<FileStatus> entries = entries(paths);
    for (FileStatus entry : entries) {
      if (entry.isDirectory() && !skipsFolders) {
        throw new SpindleException(
            "The input holds the folder %s. Set spark.hadoop.%s=true to read nested folders, or name the files with a glob."
                .formatted(entry.getPath(), FileInputFormat.INPUT_DIR_RECURSIVE));
      }
    }
    return entries.stream().filter(entry -> !entry.isDirectory()).toList();
  }

  /** Like {@link #files}, but nested folders that are not to be read are returned. */
  List<FileStatus> entries(String paths) throws IOException {
    boolean recursive = conf.getBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, false);
    List<FileStatus> entries = roots(paths);
    try (Parallel parallel = new Parallel(threads(conf))) {
      do {
        entries =
            parallel.flatMap(
                entries,
                InputFiles::isComplete,
                entry ->
                    contents(entry, conf, path -> !Glob.isHidden(path) && userFilter.accept(path)));
      } while (recursive && entries.stream().anyMatch(FileStatus::isDirectory));
    }
    return entries;
  }

  static boolean isComplete(FileStatus entry) {
    return !entry.isDirectory()
        && (entry instanceof LocatedFileStatus
            || "file".equals(entry.getPath().toUri().getScheme()));
  }

  /** Returns a folder's entries, or a file with its locations. */
  static List<FileStatus> contents(FileStatus entry, Configuration conf, PathFilter filter)
      throws IOException {
    FileSystem fs = FileSystems.get(entry.getPath(), conf);
    if (!entry.isDirectory()) {
      return List.of(
          new LocatedFileStatus(entry, fs.getFileBlockLocations(entry, 0, entry.getLen())));
    }
    return FileSystems.list(fs, entry.getPath()).stream()
        .filter(child -> filter.accept(child.getPath()))
        .toList();
  }

  private List<FileStatus> expandAsOnePath(String paths) {
    try {
      return Glob.expand(FileSystems.qualify(paths, conf), conf, Parallel.NONE);
    } catch (IOException | IllegalArgumentException e) {
      LOG.debug("The list {} is not one path either", paths, e);
      return List.of();
    }
  }

  private IOException missing(String part) throws IOException {
    if (part.isEmpty()) {
      return new IOException("An input path is empty");
    }
    Path path = FileSystems.qualify(part, conf);
    // Worded as Hadoop does, since programs and alerts look for it.
    return new IOException(
        Glob.isPattern(path.toUri().getPath())
            ? "Input Pattern " + path + " matches 0 files"
            : "Input path does not exist: " + path);
  }

  /** Splits at the commas outside braces. */
  private static List<String> splitList(String paths) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < paths.length(); i++) {
      char character = paths.charAt(i);
      if (character == '{') {
        depth++;
      } else if (character == '}' && depth > 0) {
        depth--;
      } else if (character == ',' && depth == 0) {
        parts.add(paths.substring(start, i));
        start = i + 1;
      }
    }
    parts.add(paths.substring(start));
    return parts;
  }
}
