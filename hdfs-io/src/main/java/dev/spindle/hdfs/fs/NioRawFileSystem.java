package dev.spindle.hdfs.fs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** The layer of {@link NioLocalFileSystem} below the checksums. */
final class NioRawFileSystem extends RawLocalFileSystem {
  private static final String MODE = "unix:mode";

  private long blockSize;

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    super.initialize(uri, conf);
    blockSize = getDefaultBlockSize(getWorkingDirectory());
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Files.setAttribute(locate(path), MODE, (int) permission.toShort());
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    java.nio.file.Path file = locate(path);
    try {
      return status(file);
    } catch (AccessDeniedException e) {
      throw new IOException("Permission to read " + path + " is denied", e);
    } catch (FileSystemException e) {
      // Also what a path through a regular file gives, or a name that is too long.
      FileNotFoundException missing = new FileNotFoundException("File " + path + " does not exist");
      missing.initCause(e);
      throw missing;
    }
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus folder = getFileStatus(path);
    if (!folder.isDirectory()) {
      return new FileStatus[] {folder};
    }
    List<FileStatus> entries = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> files = Files.newDirectoryStream(locate(path))) {
      for (java.nio.file.Path file : files) {
        if (file.toString().indexOf('\uFFFD') >= 0 && !file.toFile().exists()) {
          throw unusableName(file.toString(), null);
        }
        addIfPresent(file, entries);
      }
    } catch (AccessDeniedException e) {
      throw new IOException("Permission to list " + path + " is denied", e);
    }
    entries.sort(Comparator.comparing(FileStatus::getPath));
    return entries.toArray(FileStatus[]::new);
  }

  private void addIfPresent(java.nio.file.Path file, List<FileStatus> entries) throws IOException {
    try {
      entries.add(status(file));
    } catch (NoSuchFileException e) {
      // Deleted since it was listed, or a link to nothing. Hadoop leaves both out too.
    }
  }

  private FileStatus status(java.nio.file.Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    return new Status(attributes, blockSize, new Path("file", null, file.toString()));
  }

  private java.nio.file.Path locate(Path path) throws IOException {
    try {
      return pathToFile(path).toPath();
    } catch (InvalidPathException e) {
      throw unusableName(path.toString(), e);
    }
  }

  private static IOException unusableName(String name, @Nullable Throwable cause) {
    return new IOException(
        "The file name %s is not valid in this process's locale, whose charset is %s. Set LC_ALL=C.UTF-8, or rename the file."
            .formatted(name, System.getProperty("native.encoding")),
        cause);
  }

  /** Looks up the owner and the permissions only when asked, which few callers do. */
  private static final class Status extends FileStatus {
    Status(BasicFileAttributes file, long blockSize, Path path) {
      super(
          file.size(),
          file.isDirectory(),
          1,
          blockSize,
          file.lastModifiedTime().toMillis(),
          file.lastAccessTime().toMillis(),
          null,
          null,
          null,
          path);
    }

    @Override
    public FsPermission getPermission() {
      return new FsPermission((short) ((Integer) attribute(MODE) & 01777));
    }

    @Override
    public String getOwner() {
      return ((UserPrincipal) attribute("posix:owner")).getName();
    }

    @Override
    public String getGroup() {
      return ((UserPrincipal) attribute("posix:group")).getName();
    }

    private Object attribute(String name) {
      try {
        return Files.getAttribute(java.nio.file.Path.of(getPath().toUri().getPath()), name);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
