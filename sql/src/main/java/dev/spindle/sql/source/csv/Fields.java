package dev.spindle.sql.source.csv;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The fields of one record, as ranges of an array. It is filled again for each record. */
final class Fields {
  private static final int FIRST_CAPACITY = 16;

  private byte[] data = {};
  private int[] starts = new int[FIRST_CAPACITY];
  private int[] ends = new int[FIRST_CAPACITY];
  private boolean[] quoted = new boolean[FIRST_CAPACITY];
  private int size;

  void reset(byte[] bytes) {
    data = bytes;
    size = 0;
  }

  void add(int start, int end, boolean inQuotes) {
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
      quoted = Arrays.copyOf(quoted, 2 * size);
    }
    starts[size] = start;
    ends[size] = end;
    quoted[size++] = inQuotes;
  }

  /** Takes white space off the fields that are not in quotes. */
  void trim(boolean atStart, boolean atEnd) {
    for (int field = 0; field < size; field++) {
      while (atStart
          && !quoted[field]
          && length(field) > 0
          && Byte.toUnsignedInt(data[starts[field]]) <= ' ') {
        starts[field]++;
      }
      while (atEnd
          && !quoted[field]
          && length(field) > 0
          && Byte.toUnsignedInt(data[ends[field] - 1]) <= ' ') {
        ends[field]--;
      }
    }
  }

  int size() {
    return size;
  }

  byte[] data() {
    return data;
  }

  int start(int field) {
    return starts[field];
  }

  int length(int field) {
    return ends[field] - starts[field];
  }

  boolean isQuoted(int field) {
    return quoted[field];
  }

  boolean is(int field, byte[] text) {
    return length(field) == text.length
        && Arrays.equals(data, starts[field], ends[field], text, 0, text.length);
  }

  /** Whether no field from this one on has any text. */
  boolean isEmptyFrom(int first) {
    for (int field = first; field < size; field++) {
      if (length(field) > 0) {
        return false;
      }
    }
    return true;
  }

  String text(int field) {
    return new String(data, starts[field], length(field), StandardCharsets.UTF_8);
  }

  List<String> texts() {
    return IntStream.range(0, size).mapToObj(this::text).toList();
  }
}
