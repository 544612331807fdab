package dev.spindle.core.shuffle;

import dev.spindle.core.page.PageSource;
import dev.spindle.core.pipeline.Cursor;
import java.util.concurrent.Callable;

/** An operator's input, not yet opened. */
public sealed interface PairInput {
  /** Pages from a shuffle or a spill. */
  record Encoded(Callable<PageSource> pages) implements PairInput {}

  /** Tuples from a parent in the same stage. */
  record Decoded(Callable<Cursor<?>> pairs) implements PairInput {}
}
