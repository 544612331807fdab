package dev.spindle.hdfs.text;

import dev.spindle.core.codec.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a split into lines.
 *
 * <p>A line belongs to the split in which the delimiter before it starts; CRLF counts as its LF. So
 * each split but the first skips through its first delimiter, and each reads on through the first
 * delimiter past its end. That is how Hadoop cuts files too.
 *
 * <p>Where a delimiter can overlap itself, as {@code ||} does in {@code |||}, a reader that starts
 * in the middle cannot know which occurrences count. There the two splits meet at the first
 * occurrence that no earlier one overlaps, and that is far enough in for both to see so.
 */
public final class LineReader {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  /** Room for the sentinel at {@link #limit}, and to read a word from there. */
  private static final int PADDING = Long.BYTES;

  private final SplitBytes split;
  private final TextRules rules;
  private final InputStream in;
  private final Charset charset;
  private final byte @Nullable [] delimiter;
  private final int maxLineBytes;

  /** How far before a delimiter another occurrence could start and still overlap it. */
  private final int overlap;

  private byte[] buffer;

  /** The position in the stream of the buffer's first byte. */
  private long bufferStart;

  /** Where the next line starts. */
  private int position;

  private int limit;

  /** A line whose LF lies before this index needs no checks. */
  private int plainLimit;

  private boolean endOfStream;
  private boolean finished;

  /** Where the line that {@link #findDelimiter} found ends. */
  private int lineEnd;

  /** {@code sizeHint} is about the stream's length, to spare a small file a large buffer. */
  public LineReader(SplitBytes split, TextRules rules, long sizeHint) throws IOException {
    this.split = split;
    this.rules = rules;
    in = rules.prepare(split.stream(), split.name());
    charset = rules.lineCharset();
    delimiter = rules.delimiter();
    maxLineBytes = rules.maxLineBytes();
    overlap = delimiter != null && overlapsItself(delimiter) ? delimiter.length - 1 : 0;
    buffer = new byte[(int) Math.min(BUFFER_BYTES, sizeHint + Signatures.LENGTH) + PADDING];
    if (split.startsFile()) {
      while (limit < Signatures.LENGTH && !endOfStream) {
        fill();
      }
      position = rules.checkStart(buffer, limit, split.name());
    } else {
      skipToOwnLines();
    }
  }

  /** Returns the next line, or null after the split's last. */
  @SuppressWarnings("deprecation") // The one constructor that only copies; right for ASCII.
  public @Nullable String next() throws IOException {
    byte[] bytes = buffer;
    int start = position;
    int end = nextUnusualByte(bytes, start);
    if (end < plainLimit && bytes[end] == '\n') {
      position = end + 1;
      return new String(bytes, 0, start, end - start);
    }
    return nextWithChecks();
  }

  /**
   * As {@link #next}, but gives the line as valid UTF-8 and mostly without copying it. Returns
   * false after the split's last.
   */
  public boolean next(Line line) throws IOException {
    byte[] bytes = buffer;
    int start = position;
    int end = nextUnusualByte(bytes, start);
    if (end < plainLimit && bytes[end] == '\n') {
      position = end + 1;
      line.set(bytes, start, end, "\n");
      return true;
    }
    String text = nextWithChecks();
    if (text == null) {
      return false;
    }
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    line.set(encoded, 0, encoded.length, lastEnding());
    return true;
  }

  private String lastEnding() {
    int length = position - lineEnd;
    if (delimiter == null && length == 2) {
      return "\r\n";
    }
    return new String(buffer, lineEnd, length, charset);
  }

  /** Finds the first byte that is from LF to CR or is not ASCII. The sentinel is one. */
  private static int nextUnusualByte(byte[] bytes, int from) {
    for (int at = from; ; at += Long.BYTES) {
      long word = Words.getLong(bytes, at);
      // Adding 0x80 - n sets a byte's high bit if it is n or more. Only a byte that is itself
      // marked carries into the next.
      long marks =
          (((word + (0x80 - '\n') * ONES) ^ (word + (0x80 - '\r' - 1) * ONES)) | word) & HIGH_BITS;
      if (marks != 0) {
        return at + (Long.numberOfTrailingZeros(marks) >>> 3);
      }
    }
  }

  /** Finds the first of two bytes, or else {@link #limit}. */
  private int nextOf(byte first, byte second, int from) {
    long firsts = Byte.toUnsignedLong(first) * ONES;
    long seconds = Byte.toUnsignedLong(second) * ONES;
    for (int at = from; at < limit; at += Long.BYTES) {
      long word = Words.getLong(buffer, at);
      long marks = zeroBytes(word ^ firsts) | zeroBytes(word ^ seconds);
      if (marks != 0) {
        return Math.min(limit, at + (Long.numberOfTrailingZeros(marks) >>> 3));
      }
    }
    return limit;
  }

  /** The lowest mark is exact; higher ones may be false. */
  private static long zeroBytes(long word) {
    return (word - ONES) & ~word & HIGH_BITS;
  }

  private @Nullable String nextWithChecks() throws IOException {
    if (finished) {
      return null;
    }
    int searched = 0;
    int next;
    while ((next = findDelimiter(position + searched)) < 0 && !endOfStream) {
      searched = Math.max(0, limit - position - undecidedBytes());
      requireShortLine(searched);
      fill();
    }
    int start = position;
    if (next < 0) {
      lineEnd = limit;
      next = limit;
      finish();
      if (start == limit) {
        return null;
      }
    } else if (isBoundary(next, splitLength())) {
      finish();
    }
    requireShortLine(lineEnd - start);
    position = next;
    return rules.decode(charset, buffer, start, lineEnd - start, split.name(), offsetOf(start));
  }

  /** Holds no more than a buffer, and gives up at the split's end, however long the line is. */
  private void skipToOwnLines() throws IOException {
    while (true) {
      int next = findDelimiter(position);
      if (next >= 0) {
        position = next;
        if (isBoundary(next, 0)) {
          if (isBoundary(next, splitLength())) {
            finish();
          }
          return;
        }
      } else {
        position = Math.max(position, limit - undecidedBytes());
        if (endOfStream || bufferStart + position - overlap >= splitLength()) {
          finish();
          return;
        }
        fill();
      }
    }
  }

  /**
   * Sets {@link #lineEnd} and returns the index after the delimiter, or -1 if the buffer holds none
   * for sure.
   */
  private int findDelimiter(int from) {
    if (delimiter == null) {
      lineEnd = nextOf((byte) '\n', (byte) '\r', from);
      int next = lineEnd + 1;
      if (lineEnd == limit || (buffer[lineEnd] == '\r' && next == limit && !endOfStream)) {
        return -1;
      }
      return buffer[lineEnd] == '\r' && next < limit && buffer[next] == '\n' ? next + 1 : next;
    }
    for (lineEnd = from; ; lineEnd++) {
      lineEnd = nextOf(delimiter[0], delimiter[0], lineEnd);
      if (lineEnd + delimiter.length > limit) {
        return -1;
      }
      if (occursAt(delimiter, lineEnd)) {
        return lineEnd + delimiter.length;
      }
    }
  }

  /** How many bytes at the buffer's end may be the start of a delimiter. */
  private int undecidedBytes() {
    return delimiter == null ? 1 : delimiter.length - 1;
  }

  /**
   * Whether two splits that touch at {@code edge} meet at the delimiter just found, or met before
   * it.
   */
  private boolean isBoundary(int afterDelimiter, long edge) {
    if (delimiter == null) {
      return bufferStart + afterDelimiter - 1 >= edge;
    }
    if (bufferStart + lineEnd - overlap < edge) {
      return false;
    }
    for (int at = lineEnd - overlap; at < lineEnd; at++) {
      if (occursAt(delimiter, at)) {
        return false;
      }
    }
    return true;
  }

  private boolean occursAt(byte[] pattern, int at) {
    return Arrays.equals(buffer, at, at + pattern.length, pattern, 0, pattern.length);
  }

  private void fill() throws IOException {
    int dropped = Math.max(0, position - overlap);
    if (dropped > 0) {
      System.arraycopy(buffer, dropped, buffer, 0, limit - dropped);
      bufferStart += dropped;
      position -= dropped;
      limit -= dropped;
    }
    if (limit == buffer.length - PADDING) {
      long largest = (long) maxLineBytes + BUFFER_BYTES + overlap + undecidedBytes();
      buffer =
          Arrays.copyOf(
              buffer, (int) Math.min(Math.max(2L * limit, BUFFER_BYTES), largest) + PADDING);
    }
    int count = in.read(buffer, limit, Math.min(BUFFER_BYTES, buffer.length - PADDING - limit));
    endOfStream = count < 0;
    limit += Math.max(count, 0);
    buffer[limit] = '\n';
    // No line from here on may pass the limit on length, or the split's end, unchecked.
    long plain =
        Math.min(Math.min(limit, (long) position + maxLineBytes), splitLength() - bufferStart);
    plainLimit = delimiter == null ? (int) Math.max(plain, 0) : 0;
  }

  /** A file that is transcoded is read whole, and has another length than it is stored with. */
  private long splitLength() {
    return rules.allowsSplitting() ? split.length() : Long.MAX_VALUE;
  }

  private void finish() {
    finished = true;
    plainLimit = 0;
  }

  private void requireShortLine(int length) {
    if (length > maxLineBytes) {
      throw rules.lineTooLong(split.name(), offsetOf(position));
    }
  }

  private long offsetOf(int index) {
    return split.offset() + bufferStart + index;
  }

  private static boolean overlapsItself(byte[] delimiter) {
    return IntStream.range(1, delimiter.length)
        .anyMatch(
            shift ->
                Arrays.equals(
                    delimiter, shift, delimiter.length, delimiter, 0, delimiter.length - shift));
  }
}
