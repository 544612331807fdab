package dev.spindle.core.page;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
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
  private final Parts framed = new Parts();
  private final PageWriter writer;
  private boolean ended;

  public EncodingStream(Cursor<?> records, Codecs codecs, boolean mayCompress) {
    this.records = records;
    this.encoder = codecs.newEncoder();
    this.writer = new PageWriter(framed, encoder, mayCompress);
  }

  @Override
  protected @Nullable InputStream nextPart() throws IOException {
    if (ended || !framed.unread.isEmpty()) {
      return framed.unread.poll();
    }
    int count = encodePage();
    if (count == 0) {
      ended = true;
      return new ByteArrayInputStream(PageWriter.endMarker());
    }
    writer.write(buffer, count);
    return framed.unread.poll();
  }

  /** Keeps views, not copies: the writer's arrays stay as they are until its next page. */
  private static final class Parts extends OutputStream {
    final Queue<InputStream> unread = new ArrayDeque<>();

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      unread.add(new ByteArrayInputStream(bytes, offset, length));
    }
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
