package dev.spindle.core.shuffle;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Takes pairs as objects. */
abstract class PairSink {
  abstract void add(@Nullable Object key, @Nullable Object value) throws Exception;

  static Tuple2<?, ?> asPair(@Nullable Object record) {
    return (Tuple2<?, ?>) requireNonNull(record, "A pair RDD holds null instead of a Tuple2");
  }

  final void addAll(Cursor<?> pairs) throws Exception {
    Specializer.create(Callable.class, PairLoop.class, this, pairs, pairs, this).call();
  }
}
