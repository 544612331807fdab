package dev.spindle.core.page;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * A file being written, unbuffered. When its disk is full or broken it moves, with all it holds, to
 * the next.
 */
public final class LocalFile extends OutputStream {
  private static final Logger LOG = LogManager.getLogger(LocalFile.class);

  /** Opens a new file for writing. */
  interface Opener {
    WritableByteChannel open(Path file) throws IOException;
  }

  private final Iterator<Path> places;
  private final Opener opener;
  private final List<String> refusals = new ArrayList<>();
  private Path path;
  private WritableByteChannel channel;
  private long length;

  LocalFile(List<Path> places, Opener opener) throws IOException {
    this.places = places.iterator();
    this.opener = opener;
    this.path = places.get(0);
    this.channel = openNextPlace();
  }

  static WritableByteChannel openNew(Path file) throws IOException {
    try {
      return FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    } catch (NoSuchFileException e) {
      Files.createDirectories(requireNonNull(file.getParent()));
      return FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }
  }

  /** Final once the last byte is written. */
  public Path path() {
    return path;
  }

  public long length() {
    return length;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int count) throws IOException {
    int written = 0;
    while (written < count) {
      try {
        int taken =
            channel.write(
                ByteBuffer.wrap(
                    bytes, offset + written, Math.min(count - written, PageWriter.MAX_TRANSFER)));
        written += taken;
        length += taken;
      } catch (ClosedChannelException e) {
        throw e; // The task was interrupted; the disk is fine.
      } catch (IOException e) {
        noteRefusal(path, e);
        channel.close();
        channel = openNextPlace();
      }
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /** Closes and deletes the file. */
  public void discard() throws IOException {
    channel.close();
    Files.deleteIfExists(path);
  }

  private WritableByteChannel openNextPlace() throws IOException {
    while (places.hasNext()) {
      Path place = places.next();
      try {
        WritableByteChannel opened = openCopy(place);
        if (!place.equals(path)) {
          LOG.warn("Moved on to {}: {}", place, String.join("; ", refusals));
          path.toFile().delete();
        }
        path = place;
        return opened;
      } catch (IOException e) {
        noteRefusal(place, e);
        place.toFile().delete();
      }
    }
    path.toFile().delete();
    String message =
        "Cannot write to any local folder: "
            + String.join("; ", refusals)
            + ". Free some space, or add a disk to spark.local.dir (on YARN, to yarn.nodemanager.local-dirs).";
    throw new SpindleException(message, new IOException(message));
  }

  private WritableByteChannel openCopy(Path place) throws IOException {
    WritableByteChannel opened = opener.open(place);
    if (length == 0) {
      return opened;
    }
    try (FileChannel written = FileChannel.open(path)) {
      for (long copied = 0; copied < length; ) {
        long count = written.transferTo(copied, length - copied, opened);
        if (count == 0) {
          throw new DamagedDataException(path + " is cut short");
        }
        copied += count;
      }
      return opened;
    } catch (IOException e) {
      opened.close();
      throw e;
    }
  }

  private void noteRefusal(Path place, IOException failure) {
    refusals.add(place.getParent() + " (" + failure + ")");
  }
}
