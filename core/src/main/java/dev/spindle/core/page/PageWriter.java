package dev.spindle.core.page;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Encoder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Writes pages to a stream. Not thread-safe. */
public final class PageWriter {
  /** The JDK stages each file transfer in a direct buffer of its size, and keeps that buffer. */
  static final int MAX_TRANSFER = 1 << 20;

  private static final int MIN_COMPRESSED_PAGE = 8 << 10;

  /** After a page that did not halve, this many are stored as they are. */
  private static final int PAGES_BETWEEN_TRIALS = 63;

  private final OutputStream out;
  private final Encoder encoder;
  private final boolean mayCompress;
  private byte[] compressed = new byte[0];
  private int pagesUntilTrial;

  /**
   * The {@code encoder} names the classes in the records, unless this process already knows them.
   */
  public PageWriter(OutputStream out, Encoder encoder, boolean mayCompress) {
    this.out = out;
    this.encoder = encoder;
    this.mayCompress = mayCompress;
  }

  public static byte[] endMarker() {
    return new PageHeader(0, 0, 0, PageHeader.END, 0).toBytes();
  }

  /** Returns bytes that make a {@link PageReader} fail with this message. */
  public static byte[] failureMarker(String message) {
    byte[] body = message.getBytes(StandardCharsets.UTF_8);
    PageHeader header =
        new PageHeader(
            body.length,
            body.length,
            0,
            PageHeader.FAILURE,
            PageHeader.checksum(body, body.length));
    return ByteBuffer.allocate(PageHeader.BYTES + body.length)
        .put(header.toBytes())
        .put(body)
        .array();
  }

  /** Writes the buffer's records as one page, empties the buffer, and returns the bytes written. */
  public int write(ByteOutput records, int count) throws IOException {
    int recordsLength = records.size();
    encoder.writeClassTable(records);
    int rawLength = records.size();
    int storedLength = compressIfItPays(records.array(), rawLength);
    byte[] body = storedLength == rawLength ? records.array() : compressed;
    out.write(
        new PageHeader(
                storedLength,
                rawLength,
                recordsLength,
                count,
                PageHeader.checksum(body, storedLength))
            .toBytes());
    out.write(body, 0, storedLength);
    records.truncate(0);
    return PageHeader.BYTES + storedLength;
  }

  /** For an owner that lives on after its last page, as each run of a sort does. */
  void releaseBuffer() {
    compressed = new byte[0];
  }

  private int compressIfItPays(byte[] raw, int length) {
    // A page of one huge record is left alone: a second copy might not fit the heap.
    if (!mayCompress
        || length < MIN_COMPRESSED_PAGE
        || length > 16 * MAX_TRANSFER
        || pagesUntilTrial-- > 0) {
      return length;
    }
    int worstCase = Lz4.COMPRESSOR.maxCompressedLength(length);
    if (compressed.length < worstCase) {
      compressed = new byte[worstCase + worstCase / 8];
    }
    int compressedLength = Lz4.COMPRESSOR.compress(raw, 0, length, compressed, 0);
    boolean pays = compressedLength <= length / 2;
    pagesUntilTrial = pays ? 0 : PAGES_BETWEEN_TRIALS;
    return pays ? compressedLength : length;
  }
}
