package dev.spindle.api.value;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Decoder;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.task.RunningTask;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The start value of a fold, as it was when the fold was asked for. Each use gets its own copy.
 * Each task has its own instance.
 */
public final class Zero<T> implements Serializable {
  private final byte[] bytes;
  private final int classTableOffset;
  private transient @Nullable Decoder decoder;

  public Zero(T value, Codecs codecs) {
    Encoder encoder = codecs.newEncoder();
    ByteOutput out = new ByteOutput(64);
    encoder.write(value, out);
    classTableOffset = out.size();
    encoder.writeClassTable(out);
    bytes = out.toByteArray();
  }

  /** Returns a copy within a task. */
  public T copy() {
    if (decoder == null) {
      decoder = newDecoder(requireNonNull(RunningTask.current()).codecs());
    }
    return Unchecked.cast(decoder.read(new ByteInput(bytes)));
  }

  /** Returns a copy on the driver. */
  public T copy(Codecs codecs) {
    return Unchecked.cast(newDecoder(codecs).read(new ByteInput(bytes)));
  }

  private Decoder newDecoder(Codecs codecs) {
    Decoder created = codecs.newDecoder();
    created.readClassTable(new ByteInput().moveTo(bytes, classTableOffset));
    return created;
  }
}
