package dev.spindle.hdfs.text;

import java.nio.charset.StandardCharsets;

/** A view of one line's UTF-8 bytes, good until the next line is read into it. */
public final class Line {
  private byte[] bytes = {};
  private int start;
  private int end;
  private String ending = "";

  public void set(byte[] bytes, int start, int end, String ending) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
    this.ending = ending;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public int length() {
    return end - start;
  }

  /** The delimiter that followed it, or nothing at the end of a file. */
  public String ending() {
    return ending;
  }

  /** Whether it holds nothing but spaces and control characters. */
  public boolean isBlank() {
    for (int at = start; at < end; at++) {
      if (Byte.toUnsignedInt(bytes[at]) > ' ') {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return new String(bytes, start, length(), StandardCharsets.UTF_8);
  }
}
