package dev.spindle.hdfs.input;

import dev.spindle.core.lineage.Source;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.SharedByTasks;
import dev.spindle.hdfs.conf.SharedConfiguration;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;

/** Records of one length. */
final class FixedLengthSource implements Source<FilePart, byte[]> {
  private static final String MAX_SIZE_KEY = "mapreduce.input.fileinputformat.split.maxsize";

  private final Input input;
  private final String paths;
  private final int recordLength;

  FixedLengthSource(Input input, String paths, int recordLength) {
    if (recordLength < 1) {
      throw new IllegalArgumentException(
          "The record length must be positive, but is " + recordLength + ".");
    }
    this.input = input;
    this.paths = paths;
    this.recordLength = recordLength;
  }

  @Override
  public List<FilePart> listSplits() throws IOException {
    long most = input.conf().getLong(MAX_SIZE_KEY, Long.MAX_VALUE);
    List<FilePart> parts = new ArrayList<>();
    for (FileStatus file : input.files(InputFiles.Failure.MAPREDUCE).files(paths)) {
      if (input.keepsSplitOf(file.getLen())) {
        long records = Math.max(1, FilePart.partBytes(file, most, input.conf()) / recordLength);
        boolean compressed = input.shared().codecOf(file.getPath()) != null;
        parts.addAll(FilePart.cut(file, compressed ? Long.MAX_VALUE : records * recordLength));
      }
    }
    return parts;
  }

  @Override
  public List<String> preferredHosts(FilePart part) {
    return part.hosts();
  }

  @Override
  public Reader<FilePart, byte[]> reader() {
    return new Records(input.shared(), recordLength, input.errors());
  }

  private record Records(SharedConfiguration shared, int recordLength, ReadErrors errors)
      implements Reader<FilePart, byte[]>, SharedByTasks {
    @Override
    public Cursor<byte[]> open(FilePart part, RunningTask task) throws Exception {
      return SplitCursor.open(
          new RecordsOfPart(new PartStream(part, shared, task), recordLength),
          part.path(),
          errors,
          task);
    }
  }

  private static final class RecordsOfPart implements SplitReader {
    private static final int BUFFER_BYTES = 64 << 10;

    private final PartStream bytes;
    private final InputStream buffered;
    private final int recordLength;
    private long position;

    RecordsOfPart(PartStream bytes, int recordLength) {
      this.bytes = bytes;
      this.recordLength = recordLength;
      buffered = new BufferedInputStream(bytes, BUFFER_BYTES);
    }

    @Override
    public void open() throws IOException {
      bytes.open();
    }

    @Override
    public Object read() throws IOException {
      if (position >= bytes.length()) {
        return Cursor.END;
      }
      byte[] record = new byte[recordLength];
      int count = buffered.readNBytes(record, 0, recordLength);
      position += count;
      if (count > 0 && count < recordLength) {
        throw new IOException(
            "its last record has %d bytes, not %d".formatted(count, recordLength));
      }
      return count == 0 ? Cursor.END : record;
    }

    @Override
    public long bytesRead() throws IOException {
      return bytes.bytesRead();
    }

    @Override
    public void close() throws IOException {
      bytes.close();
    }
  }
}
