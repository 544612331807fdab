package dev.spindle.core.page;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Decoder;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.codec.Words;
import dev.spindle.core.pipeline.Cursor;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records in encoded form, for the slices of a parallelized list and for samples. Each record was
 * encoded as it arrived, so reusing an object for the next one does no harm.
 */
@SuppressWarnings("ArrayRecordComponent") // An opaque payload, never compared.
public record EncodedList<T>(byte[] bytes) implements Serializable {
  // | 4 bytes: count | 4 bytes: offset of the class table | records | class table |
  private static final int HEADER_BYTES = 8;

  public static <T> EncodedList<T> of(Cursor<T> records, Codecs codecs) throws Exception {
    Encoder encoder = codecs.newEncoder();
    ByteOutput out = new ByteOutput(64);
    out.claim(HEADER_BYTES);
    int count = 0;
    for (Object record = records.next(); record != Cursor.END; record = records.next()) {
      encoder.write(record, out);
      count++;
    }
    return finish(out, count, encoder);
  }

  /** Joins records that the encoder has written one by one. */
  public static <T> EncodedList<T> ofEncoded(List<byte[]> records, Encoder encoder) {
    ByteOutput out = new ByteOutput(64);
    out.claim(HEADER_BYTES);
    records.forEach(record -> out.write(record, 0, record.length));
    return finish(out, records.size(), encoder);
  }

  private static <T> EncodedList<T> finish(ByteOutput out, int count, Encoder encoder) {
    Words.putInt(out.array(), 0, count);
    Words.putInt(out.array(), Integer.BYTES, out.size());
    encoder.writeClassTable(out);
    return new EncodedList<>(out.toByteArray());
  }

  public int size() {
    return Words.getInt(bytes, 0);
  }

  public Cursor<T> open(Codecs codecs) {
    Decoder decoder = codecs.newDecoder();
    ByteInput in = new ByteInput().moveTo(bytes, Words.getInt(bytes, Integer.BYTES));
    decoder.readClassTable(in);
    in.moveTo(bytes, HEADER_BYTES);
    return new Cursor<>() {
      private int remaining = size();

      @Override
      public @Nullable Object next() {
        if (remaining == 0) {
          return END;
        }
        remaining--;
        return decoder.read(in);
      }
    };
  }
}
