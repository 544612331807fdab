package dev.spindle.core.shuffle;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.pipeline.Cursor;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Encodes tuples into pages that stay in this process. */
final class EncodedPairs implements PageSource {
  private static final int PAGE_BYTES = 32 << 10;

  private final Cursor<?> pairs;
  private final PairCodec codec;
  private final ByteOutput buffer = new ByteOutput(256);

  EncodedPairs(Cursor<?> pairs, PairCodec codec) {
    this.pairs = pairs;
    this.codec = codec;
  }

  @Override
  public @Nullable Page next(@Nullable Page recycled) {
    buffer.truncate(0);
    int count = 0;
    try {
      while (buffer.size() < PAGE_BYTES) {
        Object record = pairs.next();
        if (record == Cursor.END) {
          break;
        }
        Tuple2<?, ?> pair = PairSink.asPair(record);
        codec.writeKey(pair._1(), buffer);
        codec.writeValue(pair._2(), buffer);
        count++;
      }
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
    return count == 0 ? null : new Page(buffer.toByteArray(), buffer.size(), count);
  }
}
