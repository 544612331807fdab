package dev.spindle.core.page;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Records as a stream of pages and an end marker, encoded as it is read. It throws the cursor's
 * exceptions undeclared.
 */
public final class EncodingStream extends JoinedStream {
  private static final int PAGE_BYTES = 128 << 10;

  private final Cursor<?> records;
  private final Encoder encoder;
  private final ByteOutput buffer = new ByteOutput(256);
  private final ByteArrayOutputStream framed = new ByteArrayOutputStream();
  private final PageWriter writer;
  private boolean ended;

  public EncodingStream(Cursor<?> records, Codecs codecs, boolean mayCompress) {
    this.records = records;
    this.encoder = codecs.newEncoder();
    this.writer = new PageWriter(framed, encoder, mayCompress);
  }

  @Override
  protected @Nullable InputStream nextPart() throws IOException {
    if (ended) {
      return null;
    }
    int count = encodePage();
    if (count == 0) {
      ended = true;
      return new ByteArrayInputStream(PageWriter.endMarker());
    }
    framed.reset();
    writer.write(buffer, count);
    return new ByteArrayInputStream(framed.toByteArray());
  }

  private int encodePage() {
    int count = 0;
    try {
      while (buffer.size() < PAGE_BYTES) {
        Object record = records.next();
        if (record == Cursor.END) {
          break;
        }
        encoder.write(record, buffer);
        count++;
      }
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
    return count;
  }
}
