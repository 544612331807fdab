package dev.spindle.hdfs.input;

import dev.spindle.hdfs.fs.FileSystems;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * Expands Hadoop's glob patterns. Hadoop's own expansion fails on a folder that holds a name with a
 * colon, and reads {@code a1.txt} when asked for the file {@code a[1].txt}.
 */
final class Glob {
  private static final Pattern SPECIAL = Pattern.compile("[*?\\[\\]{}\\\\]");
  private static final Logger LOG = LogManager.getLogger(Glob.class);

  private final FileSystem fs;
  private final Parallel parallel;

  private Glob(FileSystem fs, Parallel parallel) {
    this.fs = fs;
    this.parallel = parallel;
  }

  /** Returns what a qualified path names or matches, which may be nothing. */
  static List<FileStatus> expand(Path pattern, Configuration conf, Parallel parallel)
      throws IOException {
    Glob glob = new Glob(FileSystems.get(pattern, conf), parallel);
    URI uri = pattern.toUri();
    if (!isPattern(uri.getPath())) {
      return glob.statusOf(pattern);
    }
    Path root = new Path(uri.getScheme(), uri.getAuthority(), Path.SEPARATOR);
    List<FileStatus> matches = new ArrayList<>();
    for (String alternative : GlobExpander.expand(uri.getPath())) {
      matches.addAll(glob.walk(root, alternative));
    }
    matches.sort(Comparator.comparing(FileStatus::getPath));
    return matches;
  }

  static boolean isPattern(String text) {
    return SPECIAL.matcher(text).find();
  }

  /** Returns a pattern that matches only this path. */
  static String escape(Path path) {
    return SPECIAL.matcher(path.toString()).replaceAll("\\\\$0");
  }

  static boolean isHidden(Path path) {
    String name = path.getName();
    return name.startsWith("_") || name.startsWith(".");
  }

  private List<FileStatus> walk(Path root, String pattern) throws IOException {
    List<String> names =
        Arrays.stream(pattern.split(Path.SEPARATOR)).filter(name -> !name.isEmpty()).toList();
    List<Path> found = List.of(root);
    for (int level = 0; level < names.size(); level++) {
      String name = names.get(level);
      if (!isPattern(name)) {
        found = found.stream().map(folder -> FileSystems.child(folder, name)).toList();
        continue;
      }
      boolean last = level == names.size() - 1;
      List<FileStatus> matches = parallel.flatMap(found, folder -> matchesIn(folder, name, last));
      if (last) {
        return matches;
      }
      found = matches.stream().filter(FileStatus::isDirectory).map(FileStatus::getPath).toList();
    }
    return parallel.flatMap(found, this::statusOf);
  }

  private List<FileStatus> matchesIn(Path folder, String name, boolean last) throws IOException {
    List<FileStatus> entries;
    try {
      // Listing a file returns that file.
      entries =
          FileSystems.list(fs, folder).stream()
              .filter(entry -> entry.getPath().depth() > folder.depth())
              .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
    List<FileStatus> literal =
        entries.stream().filter(entry -> entry.getPath().getName().equals(name)).toList();
    PathFilter filter;
    try {
      filter = new GlobFilter(name);
    } catch (IOException e) {
      return literal; // Not a pattern after all, such as a[1.txt.
    }
    List<FileStatus> matches =
        entries.stream()
            .filter(entry -> filter.accept(entry.getPath()) && !(last && isHidden(entry.getPath())))
            .toList();
    if (literal.isEmpty()) {
      return matches;
    }
    if (!literal.containsAll(matches)) {
      LOG.warn("{} exists, so it is read as a name and not as a pattern", literal.get(0).getPath());
    }
    return literal;
  }

  private List<FileStatus> statusOf(Path path) throws IOException {
    try {
      return List.of(fs.getFileStatus(path));
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }
}
