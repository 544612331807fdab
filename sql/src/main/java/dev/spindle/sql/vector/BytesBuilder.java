package dev.spindle.sql.vector;

import dev.spindle.core.codec.ByteOutput;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Builds a {@link BytesVector} whose values lie end to end. */
public final class BytesBuilder extends VectorBuilder {
  private final ByteOutput data;
  private int[] starts;
  private int[] lengths;

  public BytesBuilder(int capacity) {
    super(capacity);
    data = new ByteOutput(0);
    starts = new int[capacity];
    lengths = new int[capacity];
  }

  public void addBytes(byte[] source, int start, int length) {
    int mark = data.size();
    data.write(source, start, length);
    endValue(mark);
  }

  public void addText(String text) {
    addBoxed(text.getBytes(StandardCharsets.UTF_8));
  }

  /** For writing a value in pieces: note its size, append to it, and call {@link #endValue}. */
  public ByteOutput data() {
    return data;
  }

  /** Adds as one value what was written to {@link #data} since its size was {@code mark}. */
  public void endValue(int mark) {
    int row = claim(1);
    starts[row] = mark;
    lengths[row] = data.size() - mark;
  }

  @Override
  public BytesVector build() {
    return new BytesVector(data.array(), starts, lengths, nulls());
  }

  @Override
  public long bytes() {
    return super.bytes() + data.array().length;
  }

  @Override
  void addBoxed(Object value) {
    byte[] bytes = (byte[]) value;
    addBytes(bytes, 0, bytes.length);
  }

  @Override
  void copy(Vector source, int[] rows, int from, int to, int target) {
    BytesVector copied = (BytesVector) source;
    int[] copiedStarts = copied.starts();
    int[] copiedLengths = copied.lengths();
    long total = 0;
    for (int i = from; i < to; i++) {
      lengths[target + i - from] = copiedLengths[rows[i]];
      total += copiedLengths[rows[i]];
    }
    int position = data.claim(total);
    for (int i = from; i < to; i++) {
      int length = lengths[target + i - from];
      System.arraycopy(copied.data(), copiedStarts[rows[i]], data.array(), position, length);
      starts[target + i - from] = position;
      position += length;
    }
  }

  @Override
  void resize(int rows) {
    starts = Arrays.copyOf(starts, rows);
    lengths = Arrays.copyOf(lengths, rows);
  }
}
