package dev.spindle.core.storage;

import dev.spindle.core.codec.Fingerprint;
import dev.spindle.core.pipeline.Cursor;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Passes a partition through, and at its end gives a fingerprint of its length and of a sample. */
final class FingerprintCursor<T> extends Cursor<T> {
  private static final int ALL_OF_THE_FIRST = 256;

  /** A prime, so that it falls in with no pattern of the records. */
  private static final int STRIDE = 251;

  private final Cursor<T> records;
  private final LongConsumer atEnd;
  private final Fingerprint fingerprint = new Fingerprint();
  private long count;
  private long nextSampled;
  private boolean ended;

  FingerprintCursor(Cursor<T> records, LongConsumer atEnd) {
    this.records = records;
    this.atEnd = atEnd;
  }

  @Override
  public @Nullable Object next() throws Exception {
    Object record = records.next();
    if (record == END) {
      end();
    } else if (count++ == nextSampled) {
      fingerprint.add(record);
      nextSampled += count < ALL_OF_THE_FIRST ? 1 : STRIDE;
    }
    return record;
  }

  private void end() {
    if (!ended) {
      ended = true;
      fingerprint.add(count);
      atEnd.accept(fingerprint.value());
    }
  }
}
