package dev.spindle.api.value;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Decoder;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.common.Unchecked;

/**
 * Copies records that are kept while the next is read, in case their maker reuses its object. For
 * one thread.
 */
public final class Copier {
  private final Encoder encoder;
  private final Decoder decoder;
  private final ByteOutput out = new ByteOutput(64);
  private final ByteInput in = new ByteInput();

  public Copier(Codecs codecs) {
    encoder = codecs.newEncoder();
    decoder = codecs.newDecoder();
  }

  public <T> T copy(T record) {
    if (record instanceof String
        || record instanceof Long
        || record instanceof Integer
        || record instanceof Double) {
      return record;
    }
    out.truncate(0);
    encoder.write(record, out);
    return Unchecked.cast(decoder.read(in.moveTo(out.array(), 0)));
  }
}
