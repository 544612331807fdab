package dev.spindle.yarn.files;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds and reads the user's files, on any of Hadoop's file systems. */
public final class Sources {
  /** Takes a copy. Names are relative, and empty for the file or folder itself. */
  public interface Sink {
    void folder(String name) throws IOException;

    void file(String name, InputStream content) throws IOException;
  }

  private static final Pattern GLOB = Pattern.compile("[*?\\[{]");

  private final Settings settings;
  private @Nullable Configuration configuration;

  public Sources(Settings settings) {
    this.settings = settings;
  }

  /** Replaces globs by their matches, drops repeats, and refuses what is not there. */
  List<Location> find(List<String> texts) {
    Set<Location> found = new LinkedHashSet<>();
    for (Location location : Location.parseAll(texts)) {
      try {
        found.addAll(find(location));
      } catch (IOException | IllegalArgumentException e) {
        throw unreadable(location, e);
      }
    }
    return List.copyOf(found);
  }

  private List<Location> find(Location location) throws IOException {
    if (location.isOnEveryNode() || location.isOnTheWeb()) {
      return List.of(location);
    }
    if (location.isHere() && Files.exists(location.localPath())) {
      if (!Files.isReadable(location.localPath())) {
        throw new SpindleException("You may not read " + location.shown() + ".");
      }
      return List.of(location);
    }
    Path path = new Path(location.uri());
    FileSystem files = fileSystem(path);
    if (files.exists(path)) { // A name wins over the pattern that it looks like.
      return List.of(new Location(files.makeQualified(path).toUri(), location.name()));
    }
    if (!GLOB.matcher(location.uri().getPath()).find()) {
      throw new SpindleException(location.shown() + " does not exist.");
    }
    FileStatus[] matches = files.globStatus(path);
    if (matches == null || matches.length == 0) {
      throw new SpindleException("No file matches " + location.shown() + ".");
    }
    if (location.isRenamed() && matches.length > 1) {
      throw new SpindleException(
          "%d files match %s, so they cannot all be named %s."
              .formatted(matches.length, location.shown(), location.name()));
    }
    return Arrays.stream(matches)
        .map(match -> Location.of(match.getPath().toUri()))
        .map(match -> location.isRenamed() ? new Location(match.uri(), location.name()) : match)
        .toList();
  }

  /** Copies a file, or a folder with all that is in it. */
  public void copy(Location location, Sink sink) throws IOException {
    if (location.isHere() && Files.isRegularFile(location.localPath())) {
      try (InputStream content = Files.newInputStream(location.localPath())) {
        sink.file("", content);
      }
      return;
    }
    Path path = new Path(location.uri());
    FileSystem files = fileSystem(path);
    copy(files, files.getFileStatus(path), "", sink);
  }

  private static void copy(FileSystem files, FileStatus source, String name, Sink sink)
      throws IOException {
    if (source.isDirectory()) {
      sink.folder(name);
      for (FileStatus child : files.listStatus(source.getPath())) {
        copy(files, child, (name.isEmpty() ? "" : name + "/") + child.getPath().getName(), sink);
      }
    } else {
      try (InputStream content = files.open(source.getPath())) {
        sink.file(name, content);
      }
    }
  }

  /** Words a failure to find or copy a file. */
  public static SpindleException unreadable(Location location, Exception cause) {
    String reason =
        cause
            .toString()
            .lines()
            .findFirst()
            .orElse("")
            .replace(location.uri().toString(), location.shown());
    return new SpindleException("Cannot fetch %s: %s".formatted(location.shown(), reason), cause);
  }

  private FileSystem fileSystem(Path path) throws IOException {
    if (configuration == null) {
      configuration = HadoopConfigurations.create(settings);
    }
    return FileSystems.get(path, configuration);
  }
}
