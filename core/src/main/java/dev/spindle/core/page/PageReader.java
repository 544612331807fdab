package dev.spindle.core.page;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.Decoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads and verifies pages up to an end marker. It can then go on to the next marker. */
public final class PageReader implements PageSource {
  private final InputStream in;
  private final Decoder decoder;
  private final byte[] headerBytes = new byte[PageHeader.BYTES];
  private byte[] compressed = new byte[0];
  private long bytesRead;

  public PageReader(InputStream in, Decoder decoder) {
    this.in = in;
    this.decoder = decoder;
  }

  @Override
  public @Nullable Page next(@Nullable Page recycled) throws IOException {
    readFully(headerBytes, PageHeader.BYTES);
    PageHeader header = PageHeader.parse(headerBytes);
    if (header.count() == PageHeader.END) {
      return null;
    }
    byte[] raw =
        recycled != null && recycled.bytes().length >= header.rawLength()
            ? recycled.bytes()
            : new byte[header.rawLength()];
    if (header.storedLength() == header.rawLength()) {
      readBody(header, raw);
    } else {
      if (compressed.length < header.storedLength()) {
        // No page is stored compressed unless that halves it.
        compressed = new byte[Math.max(header.storedLength(), header.rawLength() / 2)];
      }
      readBody(header, compressed);
      Lz4.DECOMPRESSOR.decompress(compressed, 0, header.storedLength(), raw, 0);
    }
    if (header.count() == PageHeader.FAILURE) {
      throw new DamagedDataException(
          new String(raw, 0, header.rawLength(), StandardCharsets.UTF_8));
    }
    bytesRead += PageHeader.BYTES + header.storedLength();
    decoder.readClassTable(new ByteInput().moveTo(raw, header.recordsLength()));
    return new Page(raw, header.recordsLength(), header.count());
  }

  /** The stored size of the pages returned so far. */
  public long bytesRead() {
    return bytesRead;
  }

  private void readBody(PageHeader header, byte[] into) throws IOException {
    readFully(into, header.storedLength());
    if (PageHeader.checksum(into, header.storedLength()) != header.bodyChecksum()) {
      throw new DamagedDataException("a page does not match its checksum");
    }
  }

  private void readFully(byte[] into, int length) throws IOException {
    if (in.readNBytes(into, 0, length) < length) {
      throw new DamagedDataException("the data is cut short");
    }
  }
}
