package dev.spindle.hdfs.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Callable;

/** Writes records as lines, and returns their number. A {@link Specializer} template. */
final class LineLoop implements Callable<Long> {
  private static final int BUFFER_BYTES = 64 << 10;

  private final Cursor<?> records;
  private final OutputStream out;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int size;

  LineLoop(Cursor<?> records, OutputStream out) {
    this.records = records;
    this.out = out;
  }

  @Override
  public Long call() throws Exception {
    long count = 0;
    for (Object record = records.next(); record != Cursor.END; record = records.next()) {
      if (record == null) {
        throw new IllegalArgumentException(
            "A text file cannot hold a null record. Filter nulls out, or map them to a text.");
      }
      // For ASCII this is a vectorized check and a copy, which beats a loop over the characters.
      byte[] line = record.toString().getBytes(UTF_8);
      if (line.length < BUFFER_BYTES - size) {
        System.arraycopy(line, 0, buffer, size, line.length);
        size += line.length;
      } else {
        appendAcrossBuffers(line);
      }
      buffer[size++] = '\n';
      count++;
    }
    out.write(buffer, 0, size);
    return count;
  }

  /** Writes only full buffers, which the checksummers below take without copying. */
  private void appendAcrossBuffers(byte[] line) throws IOException {
    for (int done = 0; done < line.length || size == BUFFER_BYTES; ) {
      int length = Math.min(line.length - done, BUFFER_BYTES - size);
      System.arraycopy(line, done, buffer, size, length);
      done += length;
      size += length;
      if (size == BUFFER_BYTES) {
        out.write(buffer, 0, size);
        size = 0;
      }
    }
  }
}
