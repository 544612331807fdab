package dev.spindle.hdfs.eventlog;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** A log on a local disk, written without Hadoop, whose classes take long to load. */
final class LocalLogFile implements LogFile {
  private final Path finished;
  private final Path unfinished;
  private final OutputStream out;

  LocalLogFile(Path folder, String name) throws IOException {
    this.finished = folder.resolve(name);
    this.unfinished = folder.resolve(name.concat(EventLogFile.UNFINISHED));
    Files.createFile(unfinished);
    Files.setPosixFilePermissions(unfinished, PosixFilePermissions.fromString("rw-rw----"));
    // Unlike a channel, this stream is not closed by an interrupt.
    this.out = new FileOutputStream(unfinished.toFile());
  }

  /** Empty if the text names a folder of another file system. */
  static Optional<Path> folderOf(String text) {
    int colon = text.indexOf(':');
    if (colon < 0 || text.lastIndexOf('/', colon) >= 0) {
      return Optional.of(Path.of(text).toAbsolutePath());
    }
    return text.startsWith("file:")
        ? Optional.of(Path.of(text.substring(colon + 1)).toAbsolutePath())
        : Optional.empty();
  }

  @Override
  public void write(byte[] bytes, int length) throws IOException {
    out.write(bytes, 0, length);
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  @Override
  public void publish() throws IOException {
    Files.move(unfinished, finished, StandardCopyOption.ATOMIC_MOVE);
  }
}
