package dev.spindle.hdfs.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.function.LongFunction;

/** Turns a stream in any charset into UTF-8. Closing it leaves its source open. */
final class Utf8Transcoder extends InputStream {
  private static final int CHUNK = 16 << 10;

  private final InputStream source;
  private final CharsetDecoder decoder;
  private final LongFunction<SpindleException> invalidAt;
  private final ByteBuffer undecoded = ByteBuffer.allocate(CHUNK);
  private final CharBuffer decoded;
  private ByteBuffer ready = ByteBuffer.allocate(0);
  private long decodedBytes;
  private boolean ended;

  Utf8Transcoder(
      InputStream source, CharsetDecoder decoder, LongFunction<SpindleException> invalidAt) {
    this.source = source;
    this.decoder = decoder;
    this.invalidAt = invalidAt;
    // Always enough, so that no surrogate pair is cut in two.
    decoded = CharBuffer.allocate((int) Math.ceil(decoder.maxCharsPerByte()) * CHUNK);
  }

  @Override
  public int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(ready.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, ready.remaining());
    ready.get(into, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    while (!ready.hasRemaining() && !ended) {
      int count = source.read(undecoded.array(), undecoded.position(), undecoded.remaining());
      ended = count < 0;
      undecoded.limit(undecoded.position() + Math.max(count, 0)).position(0);
      CoderResult result = decoder.decode(undecoded, decoded.clear(), ended);
      decodedBytes += undecoded.position();
      if (result.isError()) {
        throw invalidAt.apply(decodedBytes);
      }
      if (ended) {
        decoder.flush(decoded);
      }
      undecoded.compact();
      ready = ByteBuffer.wrap(decoded.flip().toString().getBytes(UTF_8));
    }
    return ready.hasRemaining();
  }
}
