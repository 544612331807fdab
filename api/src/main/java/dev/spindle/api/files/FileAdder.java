package dev.spindle.api.files;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.SharedFiles;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Copies files from any file system to where executors fetch them. */
record FileAdder(SharedFiles shared, Configuration configuration, boolean areJars) {
  private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):/.*");

  /** A location without a scheme, or with {@code local:}, is on the driver's disk. */
  void add(String location, boolean recursive) {
    try {
      Path path = toPath(location);
      FileSystem fileSystem = FileSystems.get(path, configuration);
      FileStatus status = fileSystem.getFileStatus(path);
      if (status.isDirectory() && !recursive) {
        throw SparkErrors.fail(
            location
                + " is a folder. "
                + (areJars
                    ? "Add each jar in it."
                    : "Use addFile(path, true) to add all that it holds."));
      }
      copy(fileSystem, status, path.getName());
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  private void copy(FileSystem fileSystem, FileStatus status, String name) throws IOException {
    if (status.isDirectory()) {
      for (FileStatus child : fileSystem.listStatus(status.getPath())) {
        copy(fileSystem, child, name + "/" + child.getPath().getName());
      }
    } else {
      try (InputStream content = fileSystem.open(status.getPath())) {
        shared.add(name, content, areJars);
      }
    }
  }

  private static Path toPath(String location) {
    if (!SCHEME.matcher(location).matches()) {
      return toPath(new File(location).toPath().toAbsolutePath().normalize().toUri());
    }
    String standard = location.replaceFirst("^local:", "file:");
    try {
      return toPath(URI.create(standard));
    } catch (IllegalArgumentException e) {
      return new Path(standard); // Hadoop's own form, in which spaces and the like are not escaped.
    }
  }

  /** Drops a folder's final slash, with which it would have no name. */
  private static Path toPath(URI uri) {
    return new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
  }
}
