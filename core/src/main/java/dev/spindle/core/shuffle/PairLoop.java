package dev.spindle.core.shuffle;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A {@link Specializer} template: the loop that drives a stage's cursors into a sink. */
final class PairLoop implements Callable<@Nullable Void> {
  private static final int RECORDS_PER_CALL = 4096;

  private final Cursor<?> pairs;
  private final PairSink sink;

  PairLoop(Cursor<?> pairs, PairSink sink) {
    this.pairs = pairs;
    this.sink = sink;
  }

  @Override
  public @Nullable Void call() throws Exception {
    boolean more = true;
    while (more) {
      more = moveSome();
    }
    return null;
  }

  /**
   * A short loop that is called often is compiled once; an endless one, again for each entry point.
   */
  private boolean moveSome() throws Exception {
    for (int i = 0; i < RECORDS_PER_CALL; i++) {
      Object record = pairs.next();
      if (record == Cursor.END) {
        return false;
      }
      Tuple2<?, ?> pair = PairSink.asPair(record);
      sink.add(pair._1(), pair._2());
    }
    return true;
  }
}
