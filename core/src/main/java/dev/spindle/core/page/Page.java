package dev.spindle.core.page;

/** {@code count} encoded records, which fill {@code bytes} from 0 to {@code length}. */
@SuppressWarnings("ArrayRecordComponent") // A view of a buffer, never compared.
public record Page(byte[] bytes, int length, int count) {
  public static final Page EMPTY = new Page(new byte[0], 0, 0);
}
