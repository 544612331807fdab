package dev.spindle.sql.source.line;

import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.input.FilePart;
import dev.spindle.hdfs.input.PartStream;
import dev.spindle.hdfs.text.Line;
import dev.spindle.hdfs.text.LineReader;
import dev.spindle.hdfs.text.TextRules;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a part of a file, which is opened for the first of them at the latest. */
final class FileLines implements Lines, Closeable {
  private final FilePart part;
  private final SharedConfiguration shared;
  private final TextRules rules;
  private final Runnable killCheck;
  private final PartStream bytes;
  private @Nullable LineReader reader;
  private long count;

  FileLines(FilePart part, SharedConfiguration shared, TextRules rules, Runnable killCheck) {
    this.part = part;
    this.shared = shared;
    this.rules = rules;
    this.killCheck = killCheck;
    bytes = new PartStream(part, shared, killCheck);
  }

  @Override
  public boolean next(Line line) throws IOException {
    boolean found = open().next(line);
    count += found ? 1 : 0;
    return found;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public long linesBefore(long most) throws IOException {
    if (part.start() == 0 || most == 0) {
      return 0;
    }
    try (FileLines earlier = upTo(part.start())) {
      Line line = new Line();
      boolean more = true;
      while (more && earlier.count < most) {
        more = earlier.next(line);
      }
      return earlier.count;
    }
  }

  @Override
  public boolean isWhole() {
    return part.length() == part.fileLength();
  }

  @Override
  public boolean mayJoinFiles() {
    return false;
  }

  @Override
  public <R> R fromStart(Reader<R> other) throws Exception {
    try (FileLines all = upTo(part.fileLength())) {
      return other.read(all);
    }
  }

  @Override
  public int recordLimit() {
    return rules.maxLineBytes();
  }

  /** Reads the file up to this part, which is worth it only for an error. */
  @Override
  public String describe(long line) throws IOException {
    return "line " + (linesBefore(Long.MAX_VALUE) + line) + " of " + part.path();
  }

  LineReader open() throws IOException {
    if (reader == null) {
      bytes.open();
      reader = new LineReader(bytes, rules, bytes.sizeHint());
    }
    return reader;
  }

  long bytesRead() throws IOException {
    return bytes.bytesRead();
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }

  private FileLines upTo(long end) {
    return new FileLines(
        new FilePart(part.path(), 0, end, part.fileLength(), List.of()), shared, rules, killCheck);
  }
}
