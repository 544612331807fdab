package dev.spindle.hdfs.fs;

import static java.util.Objects.requireNonNullElse;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * The engine's own file system instances. They are in no cache of Hadoop's, so neither user code
 * nor Hadoop's shutdown hook closes them under a running task. Like Hadoop's, each keeps the
 * configuration that it was first asked for with.
 */
public final class FileSystems {
  private static final String LOCAL_SCHEME = "file";
  private static final Map<Key, FileSystem> INSTANCES = new ConcurrentHashMap<>();

  private record Key(String scheme, @Nullable String authority, UserGroupInformation user) {}

  private FileSystems() {}

  /** Returns the file system of a path. The caller must not close it. */
  public static FileSystem get(Path path, Configuration conf) throws IOException {
    URI uri = rootOf(path, conf);
    String scheme = uri.getScheme();
    if (scheme.equals(LOCAL_SCHEME) && NioLocalFileSystem.isChosenIn(conf)) {
      // Hadoop's own look-up would first load every file system on the class path.
      FileSystem local = new NioLocalFileSystem();
      local.setConf(conf);
      local.initialize(uri, conf);
      return local;
    }
    String uncached = "fs." + scheme + ".impl.disable.cache";
    if (conf.getBoolean(uncached, false)) {
      return create(uri, conf);
    }
    Key key = new Key(scheme, uri.getAuthority(), UserGroupInformation.getCurrentUser());
    FileSystem known = INSTANCES.get(key);
    if (known != null) {
      return known;
    }
    Configuration own = new Configuration(conf);
    own.setBoolean(uncached, true);
    // A quarter as many packets halves the CPU time of writing to HDFS. It is not set for all,
    // since a format may hold a thousand files open, each with its packet.
    own.setIfUnset("dfs.client-write-packet-size", Integer.toString(256 << 10));
    own.setIfUnset("dfs.client.write.max-packets-in-flight", "20");
    FileSystem created = create(uri, own);
    own.setBoolean(uncached, false); // Some file systems look others up with their configuration.
    FileSystem earlier = INSTANCES.putIfAbsent(key, created);
    if (earlier == null) {
      return created;
    }
    created.close();
    return earlier;
  }

  /** Turns what a user wrote into an absolute path with a scheme. */
  public static Path qualify(String text, Configuration conf) throws IOException {
    Path path = parse(text);
    return get(path, conf).makeQualified(path);
  }

  /** Unlike {@code new Path(folder, name)}, this does not take a colon for the end of a scheme. */
  public static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, name));
  }

  public static FSDataInputStream open(Path file, Configuration conf) throws IOException {
    return get(file, conf).open(file);
  }

  /** Lists a folder by name, with block locations where they mean something. */
  public static List<FileStatus> list(FileSystem fs, Path folder) throws IOException {
    List<FileStatus> entries = new ArrayList<>();
    if (fs instanceof LocalFileSystem) {
      Collections.addAll(entries, fs.listStatus(folder));
    } else {
      for (RemoteIterator<LocatedFileStatus> listing = fs.listLocatedStatus(folder);
          listing.hasNext(); ) {
        entries.add(listing.next());
      }
    }
    entries.sort(Comparator.comparing(FileStatus::getPath));
    return entries;
  }

  /** Returns the hosts that store the byte at {@code offset}, if the listing told of them. */
  public static List<String> hostsAt(FileStatus file, long offset) throws IOException {
    if (file instanceof LocatedFileStatus located && located.getBlockLocations() != null) {
      for (BlockLocation block : located.getBlockLocations()) {
        if (offset >= block.getOffset() && offset < block.getOffset() + block.getLength()) {
          return realHosts(block.getHosts());
        }
      }
    }
    return List.of();
  }

  /** File systems without locality say that everything is on localhost. */
  public static List<String> realHosts(String @Nullable [] hosts) {
    return hosts == null
        ? List.of()
        : Arrays.stream(hosts).filter(host -> host != null && !host.equals("localhost")).toList();
  }

  private static FileSystem create(URI uri, Configuration conf) throws IOException {
    if (uri.getScheme().equals("hdfs") && uri.getAuthority() == null) {
      throw new SpindleException(
          "%s names no NameNode, and the default file system is %s. Set HADOOP_CONF_DIR to the folder with the cluster's core-site.xml, or write hdfs://HOST:PORT/PATH."
              .formatted(uri, FileSystem.getDefaultUri(conf)));
    }
    try {
      return FileSystem.get(uri, conf);
    } catch (UnsupportedFileSystemException | RuntimeException e) {
      // Hadoop's defaults name the classes of connectors that come in jars of their own.
      if (e instanceof RuntimeException && !(e.getCause() instanceof ClassNotFoundException)) {
        throw e;
      }
      throw new SpindleException(
          "Cannot open a file system for %s: paths (%s). Check the path, or give the jars of its Hadoop connector with --jars."
              .formatted(uri.getScheme(), requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  private static Path parse(String text) {
    try {
      return new Path(text);
    } catch (IllegalArgumentException e) {
      if (text.isEmpty() || text.contains(":/")) {
        throw e;
      }
      return new Path(null, null, text); // A relative name with a colon, such as 10:30.log.
    }
  }

  private static URI rootOf(Path path, Configuration conf) {
    URI uri = path.toUri();
    if (uri.getScheme() != null
        && (uri.getAuthority() != null || uri.getScheme().equals(LOCAL_SCHEME))) {
      return uri;
    }
    URI fallback = FileSystem.getDefaultUri(conf);
    return uri.getScheme() == null || uri.getScheme().equals(fallback.getScheme()) ? fallback : uri;
  }
}
